"""What to call the people and bots at a table."""

from django.utils.translation import gettext as _

from .match import Match, Person


def seat_name(match: Match, seat: int) -> str:
    if name := match.names.get(match.seats[seat]):
        return name
    return str(match.setup.sides[seat].name)


def person_name(match: Match, person: Person) -> str:
    if (seat := match.seat_of(person)) is not None:
        return seat_name(match, seat)
    return match.names.get(person.number) or _("Guest %(number)d") % {"number": person.number}


def table_title(match: Match) -> str:
    """The listing's own title, or else the game's, which follows a room's change of board."""
    return match.header.title or str(match.header.game.title(match.setup.options))
