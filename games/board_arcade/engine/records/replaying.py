"""Plays a record's actions through its game's rules."""

import re
from collections.abc import Iterator
from typing import Any

from ..contract import refereeing
from ..contract.game import Setup
from ..contract.hiding import seen_on_turn
from ..contract.refusals import RULE_REFUSALS
from ..contract.rules import Illegal, Played, Refused, Roll
from .reading import BadRecord, Games, Record, clipped, parse, quoted, read_record
from .writing import result_fields

ROLL = re.compile(r"roll( -?[0-9]{1,9})+")
BOT_ACTIONS = {f"bot {level}": level for level in ("easy", "normal", "hard")}
EXAMPLES = 7


class IllegalAction(BadRecord):
    def __init__(self, index: int, reason: str) -> None:
        super().__init__(reason)
        self.index = index


def replay(record: Record, *, bots: bool = False) -> Iterator[Played]:
    """Plays each action in turn. With `bots`, one such as "bot hard" lets that bot choose."""
    setup, state = record.setup, record.start
    for index, action in enumerate(record.actions):
        try:
            played = _play(setup, state, refereeing.tidy(action), bots)
        except Illegal as refusal:
            # The game's own message would only explain how a move is written.
            is_unknown_bot = bots and _is_unknown_bot(refereeing.tidy(action))
            message = "" if is_unknown_bot else refusal.message
            reason = message or _what_is_legal(setup, state, action, bots)
            raise IllegalAction(index, clipped(reason, 400)) from refusal
        except Refused as refusal:
            reason = refusal.message or str(RULE_REFUSALS.get(refusal.code, refusal.code))
            raise IllegalAction(index, reason) from refusal
        yield played
        state = played.after


def _play(setup: Setup, state: Any, text: str, bots: bool) -> Played:
    rules = setup.turns
    if ROLL.fullmatch(text):
        return refereeing.throw(rules, state, tuple(map(int, text.split()[1:])))
    if setup.deals and text.partition(" ")[0] == "deal":
        return refereeing.deal(rules, state, tuple(text.split()[1:]))
    if bots and text in BOT_ACTIONS:
        text = _bot_move(setup, state, BOT_ACTIONS[text])
    return refereeing.act(rules, state, refereeing.read(rules, state, text))


def _is_unknown_bot(text: str) -> bool:
    return text.partition(" ")[0] == "bot" and text not in BOT_ACTIONS


def _bot_move(setup: Setup, state: Any, level: str) -> str:
    if not (actions := refereeing.offered(setup.turns, state)):
        raise Refused("game_over")
    if refereeing.awaited(actions) == "roll":
        is_deal = refereeing.deal_due(setup.turns, state)
        raise Refused("deal_expected" if is_deal else "roll_expected")
    chosen = setup.game.choose(setup, seen_on_turn(setup.turns, state), level)
    if isinstance(chosen, Roll):
        raise Illegal("The bot would roll here, and a record has to say what the dice show.")
    return setup.turns.write(chosen)


def _what_is_legal(setup: Setup, state: Any, action: object, bots: bool) -> str:
    rules = setup.turns
    if rules.record_format == 1:
        forms = ["roll N", "move S"]
    else:
        forms = [
            "roll" + " N" * each.dice if isinstance(each, Roll) else rules.write(each)
            for each in rules.actions(state)
        ]
        forms[EXAMPLES:] = ["..."] if forms[EXAMPLES:] else []
    listed = ", ".join([*forms, *(BOT_ACTIONS if bots else ())])
    return f"An action is one of {listed}; not {quoted(action)}."


def trace(text: str, games: Games | None = None) -> dict[str, Any]:
    """The state after each action of a record, for other programs to read."""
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
    is_deal = refereeing.deal_due(rules, state)
    return {
        "action": refereeing.notation(rules, played),
        "turn": None if result else state.turn,
        "phase": "over"
        if result
        else "deal"
        if is_deal
        else refereeing.awaited(rules.actions(state)),
        **rules.trace(state),
        **result_fields(result),
    }
