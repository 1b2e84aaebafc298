"""Matches as a host sees them. board_arcade.results re-exports what is public."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Prefetch, QuerySet

from board_arcade.players.accounts import users_by_id
from board_arcade.players.models import Player

from .models import HAS_PLAYED, Participant, Table

links: dict[str, Callable[[str], str]] = {}
"""apps.py adds "table", which gives a code's address, because that page is in a layer above."""


@dataclass(frozen=True)
class SeatResult:
    seat: int
    name: str
    won: bool
    is_bot: bool
    user: Any = None
    site: str = ""
    site_user: str = ""
    place: int | None = None
    score: int | None = None
    bot_level: str = ""
    quit: bool = False
    entrant: Any = None
    entrant_site: str = ""
    entrant_site_user: str = ""


@dataclass(frozen=True)
class MatchResult:
    id: str
    number: int | None
    game: str
    listing: str
    options: Mapping[str, str | bool]
    seats: tuple[SeatResult, ...]
    started_at: datetime | None
    ended_at: datetime | None
    ending: str
    url: str = ""
    reference: str = ""
    rated: bool = False
    site: str = ""
    days: int | None = None
    turn: int | None = None
    due_at: datetime | None = None


def finished_matches(after: int = 0, limit: int = 100) -> list[MatchResult]:
    """Matches in the order in which their endings were committed, from number `after` + 1."""
    return results_of(Table.objects.filter(number__gt=after).order_by("number")[:limit])


def results_of(tables: QuerySet[Table]) -> list[MatchResult]:
    people = Participant.objects.filter(HAS_PLAYED).select_related("player")
    rows = list(tables.prefetch_related(Prefetch("participants", people)))
    users = users_by_id({each.player.user_id for row in rows for each in row.participants.all()})
    return [_result(table, users) for table in rows]


def _result(table: Table, users: Mapping[Any, Any]) -> MatchResult:
    return MatchResult(
        id=table.public_id,
        number=table.number,
        game=table.game,
        listing=table.listing_slug,
        options=table.options,
        seats=tuple(_seat(table, seat, users) for seat in range(table.seats)),
        started_at=table.started_at,
        ended_at=table.ended_at,
        ending=table.ending,
        url=links["table"](table.code),
        reference=table.reference or "",
        rated=table.rated,
        site=table.site,
        days=table.days,
        turn=table.turn,
        due_at=table.deadline if table.waits_for_somebody else None,
    )


def _seat(table: Table, seat: int, users: Mapping[Any, Any]) -> SeatResult:
    people = table.participants.all()
    holder = next((each for each in people if each.seat == seat), None)
    entrant = next((each for each in people if each.first_seat == seat), None)
    now, first = (each.player if each else Player() for each in (holder, entrant))
    return SeatResult(
        seat=seat,
        name=named.name if (named := holder or entrant) else "",
        won=seat in table.winners,
        is_bot=holder is None,
        user=users.get(now.user_id),
        site=now.site,
        site_user=now.subject,
        entrant=users.get(first.user_id),
        entrant_site=first.site,
        entrant_site_user=first.subject,
        **(table.outcomes[seat] if table.outcomes else {}),
    )
