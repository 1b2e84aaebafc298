import jwt


def verify(secret, signed):
    return jwt.decode(signed, secret, algorithms=["HS256"], issuer="board-arcade", audience="blog")
