"""Table codes: short enough to read out, and at 49 bits too many to guess."""

import re
import secrets
from urllib.parse import unquote

# No 0, 1, I, L or O, which are easily mistaken for each other.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def public_id(table: int) -> str:
    """Names a match in records and the dice scheme. Unlike the code, it gives no access."""
    return f"{table:016x}"


def read_id(text: object) -> int | None:
    """The table that a public id names."""
    found = isinstance(text, str) and re.fullmatch(r"[0-7][0-9a-fA-F]{15}", text.strip())
    return int(found[0], 16) if found else None


def spaced(code: str) -> str:
    return f"{code[:5]}-{code[5:]}"


def read_code(typed: str) -> str | None:
    """The code in whatever was typed or pasted: any case, spaces, dashes or a whole link."""
    linked = re.search(r"(?:/tables/|[#?&]arcade=[\w-]+:)([^/?#&]+)", unquote(typed))
    code = re.sub(r"[\W_]", "", linked[1] if linked else typed).upper()
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
