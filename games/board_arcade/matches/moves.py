"""A move as the fields of a log entry, a command or a push."""

import re
from collections.abc import Mapping
from typing import Any

# Log format 1 began with moves of this form alone, and gives just their number.
NUMBERED = re.compile(r"move (0|-?[1-9][0-9]{0,8})")


def to_fields(notation: str) -> dict[str, Any]:
    numbered = NUMBERED.fullmatch(notation)
    return {"from": int(numbered[1])} if numbered else {"action": notation}


def to_notation(fields: Mapping[str, Any]) -> str:
    return fields["action"] if "action" in fields else f"move {fields['from']:d}"
