"""Plays an action through any game's rules, or refuses it."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal

from .hiding import Deal, HiddenRules, is_dealt
from .rules import FACES, BadSetup, FutileRoll, Illegal, Played, Refused, Reroll, Roll, TurnRules

AnyRules = TurnRules[Any, Any]
Awaited = Literal["roll", "move", "either"]

LONGEST_MATCH = 10_000
"""The number of rolls and moves at which a table ends its match. A record may be longer."""


def start(rules: AnyRules, turn: int = 0, pieces: Sequence[Sequence[int]] | None = None) -> Any:
    if turn not in range(rules.seats):
        raise BadSetup(f"The first turn must be a seat from 0 to {rules.seats - 1}, not {turn}.")
    return rules.start(turn) if pieces is None else rules.arrange(turn, pieces)


def offered(rules: AnyRules, state: Any) -> Sequence[Any]:
    """The actions to choose from, which are none only after the end."""
    if rules.result(state):
        return ()
    if actions := rules.actions(state):
        return actions
    raise ValueError("The rules give neither an action nor a result.")


def awaited(actions: Sequence[Any]) -> Awaited:
    for action in actions:
        if isinstance(action, Roll):
            return "roll" if len(actions) == 1 else "either"
    return "move"


def is_forced(actions: Sequence[Any]) -> bool:
    """Whether the only action plays itself. People like to throw dice that can matter."""
    return len(actions) == 1 and (
        not isinstance(actions[0], Roll) or isinstance(actions[0], FutileRoll | Reroll | Deal)
    )


def reroll_due(rules: AnyRules, state: Any) -> Reroll | None:
    """The throw that follows, if the last move chose which dice to keep."""
    first, *others = offered(rules, state) or [None]
    return first if isinstance(first, Reroll) and not others else None


def deal_due(rules: AnyRules, state: Any) -> Deal | None:
    first = next(iter(offered(rules, state)), None) if is_dealt(rules) else None
    return first if isinstance(first, Deal) else None


def roll_on_offer(rules: AnyRules, state: Any) -> Roll:
    actions = offered(rules, state)
    for action in actions:
        if isinstance(action, Roll):
            return action
    if not actions:
        raise Refused("game_over")
    raise Refused("move_expected" if rules.dice else "no_dice")


def throw(rules: AnyRules, state: Any, faces: tuple[int, ...]) -> Played:
    roll = roll_on_offer(rules, state)
    if isinstance(roll, Deal):
        raise Refused("deal_expected")
    if len(faces) != roll.dice:
        raise Refused("wrong_dice")
    for face in faces:
        if face not in FACES:
            raise Refused("bad_face")
    after, events = rules.roll(state, faces)
    return Played(state.turn, roll, faces, events, state, after)


def deal(rules: AnyRules, state: Any, cards: tuple[str, ...]) -> Played:
    if not isinstance(rules, HiddenRules) or (due := deal_due(rules, state)) is None:
        raise Refused("game_over" if rules.result(state) else "no_deal")
    if sorted(cards) != sorted(due.cards):
        raise Illegal(f"A deal has these {len(due.cards)}, in any order: {' '.join(due.cards)}.")
    dealt = Deal(cards, due.each)
    after, events = rules.deal(state, *dealt.shared_out(rules.seats))
    return Played(state.turn, dealt, (), events, state, after)


def read(rules: AnyRules, state: Any, text: str) -> Any:
    if rules.result(state):
        raise Refused("game_over")
    if deal_due(rules, state):
        raise Refused("deal_expected")
    return rules.read(state, tidy(text))


def on_offer(rules: AnyRules, state: Any, chosen: Any) -> Any:
    """The rules' own form of an action that a bot or a hint has chosen."""
    try:
        if isinstance(chosen, Roll):
            return roll_on_offer(rules, state)
        return read(rules, state, rules.write(chosen))
    except Refused as refusal:
        raise ValueError(f"The game chose {chosen!r}, which is not on offer.") from refusal


def act(rules: AnyRules, state: Any, action: Any) -> Played:
    """Plays a move, which must come from the rules' own `actions` or `read`."""
    after, events = rules.act(state, action)
    return Played(state.turn, action, (), events, state, after)


def play_by_chance(rules: AnyRules, state: Any, action: Any, chance: Random) -> Played:
    """Plays an action with dice from `chance`, for trials and samples and never for a table."""
    if isinstance(action, Deal):
        return deal(rules, state, tuple(chance.sample(action.cards, len(action.cards))))
    if isinstance(action, Roll):
        return throw(rules, state, tuple(1 + int(6 * chance.random()) for _ in range(action.dice)))
    return act(rules, state, action)


def notation(rules: AnyRules, played: Played) -> str:
    if played.faces:
        return " ".join(("roll", *map(str, played.faces)))
    if isinstance(played.action, Deal):
        return " ".join(("deal", *played.action.cards))
    return rules.write(played.action)


def tidy(action: object) -> str:
    """An action without differences of case or spacing. Empty if it is not text."""
    return " ".join(action.lower().split()) if isinstance(action, str) else ""
