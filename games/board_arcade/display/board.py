"""Template context for a board with its pieces, and for the seats around it."""

from typing import Any

from django.utils.translation import gettext as _

from board_arcade.matches.state import BOT, NORMAL, OPEN, Match

from .naming import seat_name
from .view import Update

# The radius that token.html draws.
TOKEN_RADIUS = 10


def board_context(match: Match, scene: Update, viewer_seat: int) -> dict[str, Any]:
    board, sides = match.setup.board, match.setup.sides
    angle = 90 * board.facing(viewer_seat)
    return {
        "template": board.template,
        "art": board.art(),
        "width": board.width,
        "height": board.height,
        "centre": (board.width // 2, board.height // 2),
        "angle": angle,
        "upright": -angle,
        "radius": board.piece_radius,
        "zoom": round(board.piece_radius / TOKEN_RADIUS, 2),
        "pieces": [
            {
                "seat": seat,
                "piece": piece,
                "side": sides[seat],
                "label": board.piece_label(seat, piece),
                "spot": spot,
            }
            for seat, spots in enumerate(scene["spots"])
            for piece, spot in enumerate(spots)
        ],
    }


def seat_rows(match: Match, scene: Update, own_seats: list[int]) -> list[dict[str, Any]]:
    teams = [team for team in match.setup.rules.teams() if len(team) > 1]
    rows = []
    for seat, holder in enumerate(match.seats):
        person = match.person_in(seat)
        rows.append(
            {
                "number": seat,
                "side": match.setup.sides[seat],
                "name": seat_name(match, seat),
                "person": person,
                "is_own": seat in own_seats,
                "is_open": holder == OPEN,
                "is_bot": holder == BOT,
                "is_bot_held": match.is_bot_held(seat),
                "is_opener": holder == match.opener,
                "is_winner": seat in match.position.winners,
                "badge": _badge(match, seat, seat in own_seats),
                "team": next((n for n, team in enumerate(teams, 1) if seat in team), None),
                "score": scene["scores"][seat],
                "position": scene["positions"][seat],
                "tally": match.tallies[seat],
            }
        )
    return rows


def how_to(match: Match, own_seats: list[int]) -> str:
    """Offered until the viewer's first roll."""
    is_new = own_seats and not any(match.tallies[seat].rolls for seat in own_seats)
    return match.setup.wording.how_to() if is_new and not match.ending else ""


def _badge(match: Match, seat: int, is_own: bool) -> str:
    if match.seats[seat] == BOT:
        level, names = match.settings.level, match.header.game.levels
        return _("bot") if level == NORMAL else str(names.get(level, level)).lower()
    person = match.person_in(seat)
    if person is None:
        return ""
    if is_own:
        return _("you")
    if person.is_away:
        return _("away")
    return _("idle") if person.has_stand_in else ""
