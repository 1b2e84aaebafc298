"""Checks that bots and hints choose a legal action, and the same one every time."""

from collections.abc import Sequence
from typing import Any

from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import BoardGame, Setup
from board_arcade.engine.contract.hiding import seen_on_turn
from board_arcade.matches.state import NORMAL, Match

from .trials import Fault, Trial, require_words


def check_bots(trial: Trial, choices: Sequence[Match]) -> None:
    setup = trial.setup
    if choices and type(setup.game).choose is BoardGame.choose:
        trial.current = choices[0]
        raise Fault("The rules offer a choice, so the game needs `choose` for its bots.")
    first = [_answers(setup, match.position) for match in trial.visit(choices)]
    if setup.is_race:
        return
    for match, earlier in zip(trial.visit(choices), first, strict=True):
        for source, action in _answers(setup, match.position).items():
            if action != earlier[source]:
                raise Fault(
                    f"{source} chose {earlier[source]!r} and then {action!r} in one position. "
                    "Seed any chance from the state, and limit a search by positions, not by time."
                )


def _answers(setup: Setup, state: Any) -> dict[str, Any]:
    game, view = setup.game, seen_on_turn(setup.turns, state)
    answers = {
        f"`choose` at the level {level!r}": game.choose(setup, view, level)
        for level in game.levels or [NORMAL]
    }
    if game.levels and (hint := game.hint(setup, view)) is not None:
        if type(hint) not in (tuple, list) or len(hint) != 2:
            raise Fault(f"`hint` must give an action and a sentence, or None, not {hint!r}.")
        answers["`hint`"], reason = hint
        require_words(reason, "hint")
    for source, action in answers.items():
        if not _is_legal(setup, state, action):
            raise Fault(f"{source} chose {action!r}, which is not one of the `actions`.")
    return answers


def _is_legal(setup: Setup, state: Any, action: Any) -> bool:
    try:
        refereeing.on_offer(setup.turns, state, action)
    except (ValueError, AttributeError, TypeError):
        # `write` fails in the last two ways on what is not an action at all, such as None.
        return False
    return True
