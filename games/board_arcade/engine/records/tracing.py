"""The state after each action of a record, for other programs to read."""

from typing import Any

from .reading import BadRecord, parse, read_record
from .replaying import IllegalAction, Step, replay


def trace(text: str) -> dict[str, Any]:
    steps = []
    try:
        for step in replay(read_record(parse(text)), bots=True):
            steps.append(_describe(step))
    except BadRecord as error:
        index = error.index if isinstance(error, IllegalAction) else None
        return {"steps": steps, "error": {"at": index, "message": str(error)}}
    return {"steps": steps, "error": None}


def _describe(step: Step) -> dict[str, Any]:
    state = step.state
    return {
        "action": f"{step.verb} {step.number}",
        "turn": None if state.winners else state.turn,
        "phase": "over" if state.winners else "move" if state.moves else "roll",
        "moves": sorted([move.origin, move.target] for move in state.moves),
        "pieces": [sorted(steps) for steps in state.pieces],
        "winners": sorted(state.winners),
    }
