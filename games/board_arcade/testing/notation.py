"""Checks that `write` and `read` agree, since logs and records hold only notation."""

from collections.abc import Collection, Sequence
from typing import Any

from board_arcade.engine.contract.refereeing import AnyRules, tidy
from board_arcade.engine.contract.rules import Refused
from board_arcade.matches.parsing import LONGEST_ACTION

from .trials import Fault, Trial

RESERVED = ("roll", "bot")
SAMPLED_TEXTS = 8


def check_writing(rules: AnyRules, moves: Sequence[Any]) -> None:
    seen = set()
    for text in map(rules.write, moves):
        if not text or tidy(text) != text or not text.isprintable():
            raise Fault(f"`write` must give text in lower case with single spaces, not {text!r}.")
        if text.partition(" ")[0] in RESERVED:
            raise Fault(f'`write` gave {text!r}, but records reserve the words "roll" and "bot".')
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
