"""A seat's costliest choices, each drawn on the board beside the better move."""

from typing import Any

from django.utils.translation import gettext as _

from board_arcade.display.board import board_context
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.rules import Roll
from board_arcade.engine.review import Mistake, Review
from board_arcade.engine.sharing import give_way
from board_arcade.matches.state import Match

from .arrows import arrows_of, view_box
from .verdicts import in_points, percent, points_of


def had_any(steps: list[Match], seat: int) -> bool:
    """Whether the seat ever had more than one action to choose from."""
    for match in steps[:-1]:
        give_way()
        if match.position.turn == seat and len(match.offered) > 1:
            return True
    return False


def costliest(steps: list[Match], review: Review, seat: int) -> list[dict[str, Any]]:
    return [_choice(steps, each, review) for each in review.mistakes if each.seat == seat]


def _choice(steps: list[Match], mistake: Mistake, review: Review) -> dict[str, Any]:
    give_way()
    match = steps[mistake.at + 1]
    setup, (played, by_stand_in, _pause) = match.setup, match.recent[-1]
    position, roll = played.before, steps[mistake.at].last_play
    moves = {setup.turns.write(move): move for move in setup.turns.moves(position)}
    # What is no move on offer is the roll.
    better = moves.get(mistake.better, Roll())
    # Only a throw straight before the choice is shown, since a move may have used an earlier one.
    dice = roll.dice() if roll else []
    pair = [_drawn(setup, position, each, mistake.seat) for each in (played.action, better)]
    cost = mistake.cost
    # After a roll, the chance has that roll's luck in it.
    if not played.faces:
        had = review.chances[mistake.at + 1][mistake.seat]
        due = min(had + cost, 1)
        pair[0]["chance"], pair[1]["chance"] = percent(had), percent(due)
        # The three figures then add up as they are shown.
        cost = (points_of(due) - points_of(had)) / 100
    return {
        "step": mistake.at + 1,
        "cost": in_points(max(cost, 0.01), review.is_exact),
        "by_stand_in": by_stand_in,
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
