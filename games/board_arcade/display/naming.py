"""What to call the people and bots at a table."""

from collections.abc import Mapping
from typing import TypeVar

from django.conf import settings
from django.utils.translation import get_language, gettext as _

from board_arcade.matches.state import Match, Person
from board_arcade.players.identity import Players
from board_arcade.players.names import isolated

Value = TypeVar("Value")


def in_language(by_language: Mapping[str, Value], default: Value) -> Value:
    """The active language's value. A reader of "es-mx" makes do with "es"."""
    # With USE_I18N off every sentence is English, whatever get_language() says.
    language = (get_language() or "").lower() if settings.USE_I18N else "en"
    return by_language.get(language, by_language.get(language.partition("-")[0], default))


def seat_name(match: Match, seat: int) -> str:
    if name := match.names.get(match.seats[seat]):
        return name
    return str(match.setup.sides[seat].name)


def person_name(match: Match, person: Person) -> str:
    if (seat := match.seat_of(person)) is not None:
        return seat_name(match, seat)
    place = match.watchers().index(person) + 1
    return match.names.get(person.number) or _("Guest %(number)d") % {"number": place}


def table_title(match: Match) -> str:
    """The listing's own title, or else the game's, which follows a room's change of board."""
    own = in_language(match.header.titles, match.header.title)
    return own or str(match.header.game.title(match.setup.options))


def is_onlooker(match: Match, players: Players) -> bool:
    """Whether `players` watch someone else's solo match, and so must not be called "You"."""
    return match.header.solo and not match.seats_of(players)


def spoken_names(match: Match, onlooker: bool = False) -> list[str]:
    """What sentences call each seat."""
    names = [isolated(seat_name(match, seat)) for seat in range(match.setup.seats)]
    if match.header.solo and not onlooker:
        names[0] = _("You")
    return names
