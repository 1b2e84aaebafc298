"""Template context for the seats around a board."""

from typing import Any

from django.utils.translation import gettext as _

from board_arcade.matches.state import BOT, NORMAL, OPEN, Match

from .naming import seat_name
from .scene import Scene


def seat_rows(match: Match, scene: Scene, own_seats: list[int]) -> list[dict[str, Any]]:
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
                "score": scene.scores[seat],
                "position": scene.positions[seat],
                "tally": match.tallies[seat],
            }
        )
    return rows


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
