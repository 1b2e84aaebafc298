"""A seat's costliest choices, each drawn on the board beside the better move."""

from typing import Any

from django.utils.translation import gettext as _

from board_arcade.display import naming
from board_arcade.display.board import board_context
from board_arcade.display.scene import was_thrown_for
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.rules import Reroll, Roll
from board_arcade.engine.review import Mistake, Review
from board_arcade.engine.sharing import give_way
from board_arcade.matches.state import Match

from . import score_verdicts
from .arrows import arrows_of, view_box
from .verdicts import in_points, percent, points_of


def made_by_others(steps: list[Match]) -> set[int]:
    """The index of each action that was not made by whoever the result names in its seat."""
    last = steps[-1]
    named = [naming.named_in(last, seat) for seat in range(last.setup.seats)]
    found = set()
    for at, match in enumerate(steps[1:]):
        played, by_stand_in, _pause = match.recent[-1]
        if by_stand_in or match.seats[played.seat] != named[played.seat]:
            found.add(at)
    return found


def of_seat(steps: list[Match], seat: int) -> set[int]:
    """The index of each action for which the seat had more than one to choose from."""
    found = set()
    for at, match in enumerate(steps[:-1]):
        give_way()
        if match.position.turn == seat and len(match.offered) > 1:
            found.add(at)
    return found


def costliest(steps: list[Match], review: Review, seat: int) -> list[dict[str, Any]]:
    return [_choice(steps, each, review) for each in review.mistakes if each.seat == seat]


def _choice(steps: list[Match], mistake: Mistake, review: Review) -> dict[str, Any]:
    give_way()
    match = steps[mistake.at + 1]
    setup, played = match.setup, match.recent[-1].played
    position, roll = played.before, steps[mistake.at].last_play
    moves = {setup.turns.write(move): move for move in setup.turns.moves(position)}
    better = moves.get(mistake.better, Roll())
    # Only a throw straight before the choice is shown, since a move may have used an earlier one.
    dice = roll.dice() if roll and was_thrown_for(roll, played) else []
    kept = roll.action.kept if roll and dice and isinstance(roll.action, Reroll) else ()
    dice = [*((mistake.seat, face) for face in kept), *dice]
    pair = [_drawn(setup, position, each, mistake.seat) for each in (played.action, better)]
    had = review.course[mistake.at + 1][mistake.seat]
    if review.expected:
        pair[0]["mean"], pair[1]["mean"] = map(score_verdicts.number, (had, had + mistake.cost))
        cost = score_verdicts.in_points(max(round(had + mistake.cost, 1) - round(had, 1), 0.1))
    elif played.faces:
        # After a roll, the chance has that roll's luck in it.
        cost = in_points(max(mistake.cost, 0.01), review.is_exact)
    else:
        due = min(had + mistake.cost, 1)
        pair[0]["chance"], pair[1]["chance"] = percent(had), percent(due)
        # The three figures then add up as they are shown.
        cost = in_points(max(points_of(due) - points_of(had), 1) / 100, review.is_exact)
    return {
        "step": mistake.at + 1,
        "cost": cost,
        # Two ways to keep dice would show the same board twice.
        "shows_board": not setup.turns.holds_dice or any(each["arrows"] for each in pair),
        "table": {
            "is_picture": True,
            "board": board_context(setup, position, mistake.seat),
            "dice": [{"face": face, "colour": setup.sides[by].colour} for by, face in dice],
        },
        "played": pair[0],
        "better": pair[1],
    }


def _drawn(setup: Setup, position: Any, action: Any, seat: int) -> dict[str, Any]:
    if isinstance(action, Roll):
        label, arrows = _("Roll the dice"), []
    else:
        label = str(setup.presenter.label(position, action))
        arrows = arrows_of(setup, refereeing.act(setup.turns, position, action))
    return {"label": label, "arrows": arrows, "view_box": view_box(setup.presenter, seat, arrows)}
