"""Plays a record's actions through its game's rules."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..game import Setup
from ..rules import Position, Refused
from ..wording import RULE_REFUSALS
from .reading import BadRecord, Record, shown

NUMBERED = re.compile(r"(roll|move) (-?[0-9]{1,9})")
BOT_ACTIONS = {f"bot {level}": level for level in ("easy", "normal", "hard")}


class IllegalAction(BadRecord):
    def __init__(self, index: int, reason: str) -> None:
        super().__init__(reason)
        self.index = index


class Step(NamedTuple):
    """`seat` played `verb` with `number`, which led to `state`."""

    seat: int
    verb: str
    number: int
    state: Position


def tidy(action: object) -> str:
    """An action without differences of case or spacing. Empty if it is not text."""
    return " ".join(action.lower().split()) if isinstance(action, str) else ""


def replay(record: Record, *, bots: bool = False) -> Iterator[Step]:
    rules, state = record.setup.rules, record.start
    for index, action in enumerate(record.actions):
        seat, text = state.turn, tidy(action)
        try:
            if numbered := NUMBERED.fullmatch(text):
                verb, number = numbered[1], int(numbered[2])
            elif bots and text in BOT_ACTIONS:
                verb, number = "move", _bot_origin(record.setup, state, BOT_ACTIONS[text])
            else:
                forms = ", ".join(["roll N", "move S", *(BOT_ACTIONS if bots else ())])
                raise IllegalAction(index, f"An action is one of {forms}; not {shown(action)}.")
            state, _ = rules.roll(state, number) if verb == "roll" else rules.move(state, number)
        except Refused as refusal:
            reason = RULE_REFUSALS.get(refusal.code, refusal.code)
            raise IllegalAction(index, str(reason)) from refusal
        yield Step(seat, verb, number, state)


def _bot_origin(setup: Setup, state: Position, level: str) -> int:
    if not state.moves:
        raise Refused("game_over" if state.winners else "roll_expected")
    return setup.game.choose(setup, state, level).origin
