"""Plays a random match as a table would, and checks the rules and their notation on the way."""

import re
from collections.abc import Collection, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from board_arcade.engine import dice
from board_arcade.engine.contract.hiding import Deal, is_dealt
from board_arcade.engine.contract.refereeing import LONGEST_MATCH, AnyRules, notation, tidy
from board_arcade.engine.contract.rules import FACES, Refused, Reroll, Result, Roll, TurnRules
from board_arcade.matches.decide import open_table
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.play import add_action, next_cards, next_faces
from board_arcade.matches.parsing import LONGEST_ACTION
from board_arcade.matches.state import Header, TableSettings

from .trials import Fault, Trial

RESERVED = ("roll", "bot")
CARD = re.compile(r"[!-@\[-~]+")
SAMPLED_TEXTS = 8
SAMPLED_THROWS = 6


def play(trial: Trial) -> None:
    """Plays a match to its end, and fills in the trial's history and actions."""
    rules, draft = trial.setup.turns, _begin(trial)
    while True:
        trial.history.append(match := draft.match)
        trial.current, state = match, match.position
        if rules.result(state):
            return
        if match.actions == LONGEST_MATCH:
            raise Fault(
                f"Random play did not end within {LONGEST_MATCH:,} actions. Give the rules a "
                "limit, such as a draw after so many turns, or mend `result`."
            )
        action = trial.chance.choice(check_actions(rules, state))
        if isinstance(action, Deal):
            dealt = Deal(next_cards(match, action), action.each)
            check_outcome(rules, state, action, dealt.shared_out(rules.seats))
        elif isinstance(action, Roll):
            check_outcome(rules, state, action, tuple(next_faces(match, action)))
        else:
            check_reading(rules, state, action)
            check_outcome(rules, state, action, ())
        add_action(draft, action)
        played = draft.match.recent[-1].played
        trial.actions.append(notation(rules, played))
        if not all(isinstance(n, int) for n in draft.match.tallies[played.seat].counts.values()):
            raise Fault(f"`tally` must give whole numbers, not {rules.tally(played)!r}.")
        unnamed = rules.tally(played).keys() - trial.setup.presenter.statistics.keys()
        if unnamed and not trial.setup.is_race:
            raise Fault(f"`tally` counts {min(unnamed)!r}. Give it a heading in `statistics`.")


def _begin(trial: Trial) -> Draft:
    setup, chance = trial.setup, trial.chance
    secret = chance.randbytes(dice.SECRET_BYTES)
    header = Header(setup.game, solo=False, id=chance.getrandbits(63), secret=secret)
    settings = TableSettings(first_turn=chance.randrange(setup.seats))
    draft = Draft(open_table(header, setup, settings, "tester", "", 0).match, frozenset(), 0)
    # With a person in every seat, each seat's view can be asked for.
    others = [draft.add("join", "", player=f"tester {n}") for n in range(1, setup.seats)]
    draft.add("seat", seats=[draft.match.seats[0], *others])
    draft.add("start")
    draft.add("begin", seeds=[""] * setup.seats)
    return draft


def check_every_action(trial: Trial, state: Any) -> None:
    """Tries the actions that the match did not take, and some that must be refused."""
    rules, reached = trial.setup.turns, set()
    if deepcopy(state) != state:
        raise Fault("A copy of a state must equal it. Compare all of its parts by value.")
    if isinstance(rules.actions(state)[0], Deal):
        return
    for action in rules.actions(state):
        if isinstance(action, Roll):
            for _ in range(SAMPLED_THROWS):
                faces = tuple(trial.chance.choices(FACES, k=action.dice))
                check_outcome(rules, state, action, faces)
        else:
            check_reading(rules, state, action)
            reached.add(check_outcome(rules, state, action, ()))
    check_refusals(trial, state, reached)


def check_actions(rules: AnyRules, state: Any) -> Sequence[Any]:
    actions = rules.actions(state)
    if not isinstance(actions, Sequence):
        raise Fault(f"`actions` must return a list or a tuple, not {actions!r}.")
    if not actions:
        raise Fault(
            "`actions` is empty, but `result` is None. Offer an action that passes, give the turn "
            "to a seat that can act, or end the match."
        )
    if rules.actions(state) != actions:
        raise Fault(
            "`actions` gave two different lists for one state. Make actions values that compare "
            "equal, and list them in a fixed order."
        )
    rolls = [action for action in actions if isinstance(action, Roll)]
    if len(rolls) > 1:
        raise Fault("`actions` may have only one `Roll`. Let an earlier action choose the dice.")
    for roll in rolls:
        if isinstance(roll, Deal | Reroll) and len(actions) > 1:
            raise Fault(f"A `{type(roll).__name__}` plays itself, so it must be the only action.")
        if isinstance(roll, Deal):
            _check_deal(rules, roll)
        else:
            _check_roll(rules, roll)
    check_writing(rules, [action for action in actions if not isinstance(action, Roll)])
    return actions


def _check_deal(rules: AnyRules, deal: Deal) -> None:
    if not is_dealt(rules):
        raise Fault("`actions` offers a `Deal`, so it needs `HiddenRules` with a `deal` method.")
    for card in deal.cards:
        if not isinstance(card, str) or not CARD.fullmatch(card):
            raise Fault(f"A card must be one word of lower-case ASCII, not {card!r}.")
    if not deal.cards or not 0 <= deal.each * rules.seats <= len(deal.cards):
        raise Fault(f"{deal} has too few cards for {rules.seats} seats.")


def _check_roll(rules: AnyRules, roll: Roll) -> None:
    kept = roll.kept if isinstance(roll, Reroll) else ()
    if kept and (len(kept) + roll.dice > rules.dice or not {*kept} <= {*FACES}):
        raise Fault(f"{roll} must keep faces from 1 to 6, and have no more than `dice` in all.")
    if not 1 <= roll.dice <= rules.dice:
        raise Fault(
            f"{roll} must throw from 1 to `dice` dice, and the rules' `dice` is {rules.dice}. "
            "Set it to the most that are thrown at once."
        )
    if len(roll.seats) not in (0, roll.dice) or not set(roll.seats) <= set(range(rules.seats)):
        raise Fault(f"{roll} must name one real seat for each die, or none.")
    if type(rules).roll is TurnRules.roll:
        raise Fault("`actions` offers a `Roll`, so the rules need a `roll` method.")


def check_outcome(rules: AnyRules, state: Any, action: Any, chance: tuple[Any, ...]) -> Any:
    """Plays the action twice, with any faces or hands, and returns the state after it."""
    name = "deal" if isinstance(action, Deal) else "roll" if chance else "act"
    arguments = chance if name == "deal" else (chance or action,)
    try:
        after, _ = check_pure(partial(getattr(rules, name), state, *arguments), state)
        if (result := rules.result(after)) is not None:
            _check_result(rules, result)
        elif getattr(after, "turn", None) not in range(rules.seats):
            raise Fault(f"The new state's `turn` must be a seat from 0 to {rules.seats - 1}.")
        _check_placed(rules, state, after, result)
    except Fault as fault:
        given = ", ".join(map(repr, arguments))
        raise Fault(f"In `{name}` with {given}: {fault}") from fault.__cause__
    return after


def _check_placed(rules: AnyRules, state: Any, after: Any, result: Result | None) -> None:
    before, placed = [*rules.placed(state)], [*rules.placed(after)]
    if placed[: len(before)] != before or len({*placed} & {*range(rules.seats)}) < len(placed):
        raise Fault(f"`placed` may only gain seats at its end, each once, not become {placed!r}.")
    if result is None and after.turn in placed:
        raise Fault("A seat that is `placed` cannot have the turn.")
    if result and [result.places[seat] for seat in placed] != [*range(1, len(placed) + 1)]:
        raise Fault(f"`result` must keep the places that `placed` gave, which are {placed!r}.")


def check_pure(act: partial[Any], state: Any) -> tuple[Any, ...]:
    before = hash(state)
    outcome = act()
    if hash(state) != before:
        raise Fault("It changed the state that it was given. Return a new one instead.")
    if type(outcome) is not tuple or len(outcome) != 2 or not isinstance(outcome[1], Sequence):
        raise Fault("It must return a pair: the new state, and a tuple of events.")
    check_value(outcome[0])
    if act() != outcome:
        raise Fault(
            "The same action gave another outcome. Use no chance, clock or memory in the rules, "
            "and make states and events values that compare equal."
        )
    return outcome


def check_value(state: object) -> None:
    try:
        hash(state)
    except TypeError as error:
        raise Fault(
            f"A state must be an immutable value, but it cannot be hashed ({error}). Build it "
            "from tuples, NamedTuples, frozensets and frozen dataclasses."
        ) from None


def _check_result(rules: AnyRules, result: Result) -> None:
    if not isinstance(result, Result):
        raise Fault(f"`result` must give a `Result` or None, not {result!r}.")
    places, scores = result.places, result.scores
    if not _is_for_each_seat(rules, places) or min(places) != 1 or max(places) > rules.seats:
        raise Fault(f"`result` must give each seat a place, from 1, not {places!r}.")
    if scores is not None and not _is_for_each_seat(rules, scores):
        raise Fault(f"`result` must give each seat a whole number as its score, not {scores!r}.")


def _is_for_each_seat(rules: AnyRules, numbers: Sequence[object]) -> bool:
    return len(numbers) == rules.seats and all(type(number) is int for number in numbers)


def check_writing(rules: AnyRules, moves: Sequence[Any]) -> None:
    seen = set()
    for text in map(rules.write, moves):
        if not text or tidy(text) != text or not text.isprintable():
            raise Fault(f"`write` must give text in lower case with single spaces, not {text!r}.")
        if text.partition(" ")[0] in RESERVED:
            raise Fault(f'`write` gave {text!r}, but records reserve the words "roll" and "bot".')
        if text.partition(" ")[0] == "deal" and is_dealt(rules):
            raise Fault(f'`write` gave {text!r}, but records reserve "deal" for a `Deal`.')
        if len(text) > LONGEST_ACTION:
            raise Fault(f"`write` gave {len(text)} characters. Tables accept {LONGEST_ACTION}.")
        if text in seen:
            raise Fault(f"`write` gave {text!r} for two of the actions. Each needs its own.")
        seen.add(text)


def check_reading(rules: AnyRules, state: Any, action: Any) -> None:
    text = rules.write(action)
    try:
        found = rules.read(state, text)
    except Refused as refusal:
        raise Fault(f"`read` refused {text!r}, which `write` gave for a legal action.") from refusal
    if found != action:
        raise Fault(f"`read` must turn {text!r} back into {action!r}, not {found!r}.")


def check_refusals(trial: Trial, state: Any, reached: Collection[Any]) -> None:
    """Checks that `read` refuses all text but what leads to one of the `reached` states."""
    rules = trial.setup.turns
    played = trial.sample(trial.actions, SAMPLED_TEXTS)
    mangled = [each for text in played[:2] for each in (tidy(text[:-1]), f"{text} x", f"{text}99")]
    for text in ("", "no such action", *played, *mangled):
        try:
            action = rules.read(state, text)
        except Refused:
            continue
        except Exception as error:
            raise Fault(f"`read` must raise `Illegal` for {text!r}, not {error!r}.") from error
        if not leads_to(rules, state, action, reached):
            raise Fault(f"`read` accepted {text!r}, which is not legal here. Raise `Illegal`.")


def leads_to(rules: AnyRules, state: Any, action: Any, reached: Collection[Any]) -> bool:
    """Whether `action` does the same as a legal one. A game may read more than it lists."""
    try:
        return rules.act(state, action)[0] in reached
    except Exception:
        # `act` need only cope with what is legal.
        return False
