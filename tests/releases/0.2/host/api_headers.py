import time

import jwt


def api_headers(secret):
    claims = {"iss": "blog", "aud": "board-arcade-api", "exp": int(time.time()) + 300}
    token = jwt.encode(claims, secret, algorithm="HS256")
    return {"Authorization": f"Bearer {token}", "Accept": "application/json"}
