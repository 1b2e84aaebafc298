"""Checks that a match's download verifies and can be traced."""

import json

from board_arcade.engine.records.reading import BadRecord
from board_arcade.engine.records.replaying import trace
from board_arcade.engine.records.verifying import verify
from board_arcade.engine.records.writing import write_record

from .trials import Fault, Trial


def check_record(trial: Trial) -> None:
    setup, match = trial.setup, trial.history[-1]
    trial.current = match
    record = write_record(
        setup=setup,
        first_turn=match.settings.first_turn,
        actions=trial.actions,
        names=[str(side.name) for side in setup.sides],
        result=match.result,
        match=match.header.public_id,
        secret=match.header.secret,
        seeds=match.seeds,
    )
    text, games = json.dumps(record), {setup.game.name: setup.game}
    try:
        list(verify(text, games))
    except BadRecord as error:
        raise Fault(
            f"The match's record does not verify: {error} The rules must keep nothing outside "
            "the state."
        ) from error
    traced = trace(text, games)
    if traced["error"]:
        raise Fault(f"The match's record cannot be traced: {traced['error']['message']}")
    try:
        json.dumps(traced, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Fault(f"`trace` must give only what JSON can hold: {error}.") from None
