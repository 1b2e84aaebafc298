import time

import jwt


def vouch(secret, user_id, name):
    claims = {"iss": "blog", "aud": "board-arcade", "sub": str(user_id), "name": name}
    return jwt.encode({**claims, "exp": int(time.time()) + 300}, secret, algorithm="HS256")
