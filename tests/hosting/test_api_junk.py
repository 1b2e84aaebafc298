"""Nonsense in every field. The test client raises whatever would be a 500."""

import json
import random
from bisect import bisect_left
from urllib.parse import urlencode

import jwt
import pytest

from tests.support import junk
from tests.support.api import TABLE, Server, api_token, refusal

pytestmark = pytest.mark.django_db

TIMES = [
    f"{day}T{time}{zone}"
    for day, time in [("0001-01-01", "00:00:00"), ("9999-12-31", "23:59:59")]
    for zone in ("", "Z", "+23:59", "-23:59")
]
VALUES = [*junk.VALUES, *TIMES, "", float("inf"), 1e308, {"bot": {"user": []}}, [{}] * 3]
BOT = {"bot": "normal"}
PLACES = {
    "body": lambda value: value,
    "field's name": lambda value: {**TABLE, str(value): 1},
    **{
        name: lambda value, name=name: {**TABLE, name: value}
        for name in ("listing", "seats", "options", "reference", "starts_by", "rated")
    },
    "seat": lambda value: {**TABLE, "seats": [value, BOT]},
    "user": lambda value: {**TABLE, "seats": [{"user": value}, BOT]},
    "name": lambda value: {**TABLE, "seats": [{"user": 1, "name": value}, BOT]},
    "bot": lambda value: {**TABLE, "seats": [{"user": 1}, {"bot": value}]},
    "option": lambda value: {**TABLE, "listing": "ludo", "options": {"board": value}},
    "option's name": lambda value: {**TABLE, "options": {str(value): True}},
}


def values(seed):
    chance = random.Random(seed)
    return [*VALUES, *(junk.text(chance) for _ in range(10))]


@pytest.mark.parametrize("place", PLACES)
def test_in_a_new_table(place):
    blog = Server()
    for value in values(place):
        body = json.dumps(PLACES[place](value)).encode()
        assert blog.call("POST", "tables/", body).status_code in (200, 201, 400)


@pytest.mark.parametrize("place", ["listing", "rated", "user", "bot", "option"])
def test_nested_about_as_deep_as_can_be_parsed(place):
    blog, body = Server(), json.dumps(PLACES[place]("@"))

    def is_parsed(depth):
        answer = blog.call(
            "POST", "tables/", body.replace('"@"', "[" * depth + "]" * depth).encode()
        )
        assert answer.status_code == 400
        return "is not JSON" not in refusal(answer)[1]

    # The search ends by trying the deepest that is parsed, where a message could overflow.
    assert bisect_left(range(30_000), True, lo=1, key=lambda depth: not is_parsed(depth)) > 100


def test_in_keeps_off():
    blog = Server()
    for value in values("keeps_off"):
        answer = blog.user("PATCH", "ana", {"keeps_off": value})
        assert answer.status_code == (204 if value is True else 400)


@pytest.mark.parametrize(
    ("method", "path", "name"),
    [
        *[("GET", "matches/", name) for name in ("after", "limit")],
        *[(method, "user/", "id") for method in ("GET", "PATCH", "DELETE")],
    ],
)
def test_in_a_query(method, path, name):
    blog, body = Server(), {"keeps_off": True} if method == "PATCH" else None
    for value in values(name):
        query = urlencode({name: value}, errors="surrogatepass")
        assert blog.call(method, f"{path}?{query}", body).status_code in (200, 204, 400)


@pytest.mark.parametrize("claim", ["iss", "aud", "exp", "nbf", "iat", "sub", "jti"])
def test_in_a_claim(claim):
    blog = Server()
    sound = jwt.decode(api_token(blog.site), options={"verify_signature": False})
    for value in values(claim):
        token = jwt.api_jws.encode(json.dumps({**sound, claim: value}).encode(), blog.site.secret)
        allowed = (401,) if claim in ("iss", "aud", "exp") else (200, 401)
        assert blog.call("GET", "matches/", token=token).status_code in allowed


def test_in_place_of_a_token():
    blog = Server()
    tokens = [str(x).encode(errors="surrogatepass").decode("latin-1") + "." for x in values("")]
    tokens += [jwt.api_jws.encode(x, blog.site.secret) for x in (b"[" * 2900, b"[]", b"\xff")]
    for token in tokens:
        assert blog.call("GET", "matches/", token=token).status_code == 401


def test_in_place_of_json():
    blog, chance, whole = Server(), random.Random(1), json.dumps(TABLE).encode()
    bodies = [b"", b"9" * 5000, b"listing=ludo", *(chance.randbytes(20) for _ in range(10))]
    for body in [*bodies, *(whole[: chance.randrange(len(whole))] for _ in range(10))]:
        status, message = refusal(blog.call("POST", "tables/", body))
        assert (status, message.partition(":")[0]) == (400, "The body is not JSON in UTF-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_other_tools_write_it_is_no_junk(encoding):
    table = {**TABLE, "reference": "año"}
    body = json.dumps(table, ensure_ascii=False, indent=2).replace("\n", "\r\n").encode(encoding)
    assert Server().call("POST", "tables/", body, lenient=True).json()["reference"] == "año"
