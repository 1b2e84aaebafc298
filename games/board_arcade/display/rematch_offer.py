"""Template context for a room's offer of a rematch, and for the score of its series."""

from typing import Any

from django.utils.translation import gettext as _

from board_arcade.matches import rematches, series
from board_arcade.matches.state import Match
from board_arcade.players.identity import Players
from board_arcade.players.names import isolated

from .naming import person_names, seat_names


def offer_context(match: Match, players: Players) -> dict[str, Any] | None:
    """What the page shows of an open offer of a rematch, or None."""
    if not match.accepted or match.sequel:
        return None
    names, awaited = person_names(match), rematches.awaited(match)
    proposer, is_agreed = rematches.proposer(match), rematches.is_agreed(match)
    own = {person.number for person in match.people_of(players)}
    answers = {
        **{person.number: ("gone", _("not here")) for person in match.seated()},
        **{person.number: ("awaited", _("deciding")) for person in awaited},
        **dict.fromkeys(match.declined, ("declined", _("not this time"))),
        **dict.fromkeys(match.accepted, ("accepted", _("accepted"))),
    }
    return {
        "answers": [(names[number], *answer) for number, answer in answers.items()],
        "has_accepted": not own.isdisjoint(match.accepted),
        "has_declined": not own.isdisjoint(match.declined),
        "is_proposer": proposer is not None and proposer.number in own,
        "is_agreed": is_agreed,
        "awaits": "" if is_agreed else _what_is_awaited(match, own),
    }


def _what_is_awaited(match: Match, own: set[int]) -> str:
    names, awaited = person_names(match), rematches.awaited(match)
    if others := [isolated(names[each.number]) for each in awaited if each.number not in own]:
        return _("Waiting for an answer from %(names)s.") % {"names": ", ".join(others)}
    if awaited or (proposer := rematches.proposer(match)) is None:
        return ""
    if proposer.number in own:
        return _("Not everyone said yes. You can go on with bots in their seats.")
    facts = {"name": isolated(names[proposer.number])}
    return _("Not everyone said yes. Waiting for %(name)s to go on with bots.") % facts


def offer_news(match: Match, players: Players) -> str:
    proposer = None if match.sequel else rematches.proposer(match)
    if proposer is None or not any(p.player in players for p in rematches.awaited(match)):
        return ""
    name = isolated(person_names(match)[proposer.number])
    return _("%(name)s offers a rematch.") % {"name": name}


def series_context(match: Match) -> dict[str, Any] | None:
    """The score of the series, or None at a table that no rematch led to."""
    if not match.earlier_games.games:
        return None
    names = person_names(match)
    seated = [(name, series.wins_in(match, seat)) for seat, name in enumerate(seat_names(match))]
    unseated = [(names[person.number], person.wins) for person in match.watchers() if person.wins]
    return {"games": series.games(match), "wins": seated + unseated}
