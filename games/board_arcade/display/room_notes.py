"""The sentences that say who runs a room, and what has become of a visitor's seat."""

import math
from typing import NamedTuple

from django.utils.translation import gettext as _

from board_arcade.matches import deadlines, placing
from board_arcade.matches.state import Arrangement, Match, Stage
from board_arcade.players.identity import Players
from board_arcade.players.names import isolated

from .early_start_offer import early_start_context
from .naming import person_names
from .rematch_offer import offer_news
from .time_notes import countdown, stand_in_note


class OpenerNote(NamedTuple):
    words: str
    is_away: bool = False
    successor: str = ""
    seconds: int = 0
    """Until the successor takes over."""

    @property
    def countdown(self) -> str:
        return countdown(self.seconds)


def opener_note(match: Match, players: Players, now: float) -> OpenerNote | None:
    if match.opener is None or match.stage is Stage.OVER:
        return None
    if match.is_opener(players):
        return OpenerNote(_("You run the room."))
    names = person_names(match)
    facts = {"name": isolated(names[match.opener])}
    if not match.people[match.opener].is_away:
        return OpenerNote(_("%(name)s runs the room.") % facts)
    words = _("%(name)s runs the room, but is away.") % facts
    successor, due = deadlines.next_opener(match), deadlines.succession_at(match)
    if successor is None or due is None:
        return OpenerNote(words, is_away=True)
    return OpenerNote(words, True, isolated(names[successor.number]), max(0, math.ceil(due - now)))


def lost_seat_note(match: Match, players: Players) -> str:
    if match.stage is Stage.OVER or not any(p.lost_seat for p in match.people_of(players)):
        return ""
    if match.seats_of(players):
        return _("One of the seats on this device was given to someone else.")
    return _("Your seat was given to someone else. You can still watch.")


def quitter_notes(match: Match) -> list[str]:
    # At a reserved table they may never have come.
    is_reserved = match.header.arrangement == Arrangement.RESERVED
    words = _("%(name)s forfeited.") if is_reserved else _("%(name)s did not stay to the end.")
    notes = []
    for seat in sorted(placing.quitters(match)):
        name, colour = match.names.get(match.entrants[seat]), str(match.setup.sides[seat].name)
        who = f"{isolated(name)} ({colour})" if name else colour
        is_late = seat in match.timed_out
        notes.append((_("%(name)s ran out of time.") if is_late else words) % {"name": who})
    return notes


def news(match: Match, players: Players) -> str:
    """What the page shows as a notice when it changes, since its place may be off the screen."""
    if match.stage is Stage.OVER:
        return offer_news(match, players)
    if (early := early_start_context(match, players)) and match.seats_of(players):
        return "" if early["has_agreed"] else str(early["news"])
    if note := stand_in_note(match, players):
        return note
    if not match.is_opener(players):
        return lost_seat_note(match, players)
    if waiting := [person for person in match.waiting() if not person.is_away]:
        name = isolated(person_names(match)[waiting[-1].number])
        return _("%(name)s asks for a seat.") % {"name": name}
    return lost_seat_note(match, players)


def arrivals(match: Match, players: Players) -> list[int]:
    """The people whose coming is worth calling this visitor back to a hidden tab for."""
    if match.stage is Stage.LOBBY and match.people_of(players):
        people = list(match.people.values())
    else:
        people = match.waiting() if match.is_opener(players) and not match.ending else []
    return [person.number for person in people if person.player not in players]
