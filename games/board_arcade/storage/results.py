"""Matches as a host sees them. board_arcade.results re-exports what is public."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth import get_user_model
from django.db import router
from django.db.models import Prefetch, QuerySet

from .models import Participant, Table


@dataclass(frozen=True)
class SeatResult:
    seat: int
    name: str
    won: bool
    is_bot: bool
    user: Any = None
    site: str = ""
    site_user: str = ""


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


def finished_matches(after: int = 0, limit: int = 100) -> list[MatchResult]:
    """Matches in the order in which their endings were committed, from number `after` + 1."""
    return results_of(Table.objects.filter(number__gt=after).order_by("number")[:limit])


def results_of(tables: QuerySet[Table]) -> list[MatchResult]:
    seated = Participant.objects.filter(seat__isnull=False).select_related("player")
    # Not a join, because users may be in another database.
    user_model = get_user_model()
    users = user_model._base_manager.using(router.db_for_write(user_model))
    rows = list(tables.prefetch_related(Prefetch("participants", seated)))
    ids = {person.player.user_id for table in rows for person in table.participants.all()}
    found = users.in_bulk(ids - {None})
    return [_result(table, found) for table in rows]


def _result(table: Table, users: Mapping[Any, Any]) -> MatchResult:
    people = {person.seat: person for person in table.participants.all()}
    return MatchResult(
        id=table.public_id,
        number=table.number,
        game=table.game,
        listing=table.listing_slug,
        options=table.options,
        seats=tuple(_seat(n, people.get(n), n in table.winners, users) for n in range(table.seats)),
        started_at=table.started_at,
        ended_at=table.ended_at,
        ending=table.ending,
    )


def _seat(seat: int, person: Participant | None, won: bool, users: Mapping[Any, Any]) -> SeatResult:
    if person is None:
        return SeatResult(seat, "", won, is_bot=True)
    player = person.player
    user = users.get(player.user_id)
    return SeatResult(seat, person.name, won, False, user, player.site, player.subject)
