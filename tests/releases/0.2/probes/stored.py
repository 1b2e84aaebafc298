"""What the probes that write and open `data/` both need."""

import time
from pathlib import Path

import jwt
from visitor import Visitor

DATA = Path(__file__).parents[1] / "data"
LISTINGS = ["snakes-and-ladders", "ludo", "parchis", "four-in-a-row", "backgammon"]


def api_of(secret):
    """The server of the host site `blog`."""
    claims = {"iss": "blog", "aud": "board-arcade-api", "exp": int(time.time()) + 300}
    return Visitor(HTTP_AUTHORIZATION=f"Bearer {jwt.encode(claims, secret)}")
