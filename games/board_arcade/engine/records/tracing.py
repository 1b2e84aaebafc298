"""The state after each action of a record, for other programs to read."""

from typing import Any

from ..contract import refereeing
from ..contract.rules import Played
from .reading import BadRecord, Games, parse, read_record
from .replaying import IllegalAction, replay
from .writing import result_fields


def trace(text: str, games: Games | None = None) -> dict[str, Any]:
    steps = []
    try:
        record = read_record(parse(text), games)
        for played in replay(record, bots=True):
            steps.append(_describe(record.setup.turns, played))
    except BadRecord as error:
        index = error.index if isinstance(error, IllegalAction) else None
        return {"steps": steps, "error": {"at": index, "message": str(error)}}
    return {"steps": steps, "error": None}


def _describe(rules: refereeing.AnyRules, played: Played) -> dict[str, Any]:
    state = played.after
    result = rules.result(state)
    return {
        "action": refereeing.notation(rules, played),
        "turn": None if result else state.turn,
        "phase": "over" if result else refereeing.awaited(rules.actions(state)),
        **rules.trace(state),
        **result_fields(result),
    }
