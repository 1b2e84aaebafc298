"""Finds tables without reading their logs."""

import time
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, UUIDField
from django.db.models.functions import Cast

from board_arcade.database import app_connection
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.registry import installed_games
from board_arcade.matches.deadlines import ABANDON_AFTER
from board_arcade.matches.entries import PLAY_KINDS, PROGRESS_KINDS
from board_arcade.matches.state import PLAYED_OUT, UNFINISHED, Stage
from board_arcade.players.identity import Players

from .models import Lease, LogEntry, Participant, Table

OPEN_TABLES_PER_PLAYER = 100


def tables_of(players: Players) -> QuerySet[Table]:
    """The tables where these players sit, newest first, except those that end with their page."""
    games = installed_games()
    seats = Participant.objects.filter(player__in=list(players), seat__isnull=False)
    return (
        Table.objects.filter(pk__in=seats.values("table"), game__in=list(games))
        .exclude(solo=True, game__in=[n for n, g in games.items() if not g.keeps_solo_matches])
        .defer("secret")
        .order_by("-opened_at")
    )


def dismissed(players: Players) -> Q:
    own = Participant.objects.filter(player__in=list(players), dismissed=True)
    return Q(pk__in=own.values("table"))


def abandoned() -> Q:
    """The tables that `deadlines.is_abandoned` would end, found without replaying them."""
    since = time.time() - ABANDON_AFTER
    progress = LogEntry.objects.filter(table=OuterRef("pk"), kind__in=PROGRESS_KINDS, at__gte=since)
    seats = Participant.objects.filter(table=OuterRef("table"), seat__isnull=False)
    # Elsewhere a UUID is text already, and on MySQL a cast would bring a collation that clashes.
    has_uuids = app_connection().features.has_native_uuid_field
    visitor = Cast("player", UUIDField()) if has_uuids else F("player")
    visits = Lease.objects.alias(visitor=visitor).filter(
        table=OuterRef("pk"), until__gte=since, visitor__in=seats.values("player")
    )
    return Q(~Exists(progress), ~Exists(visits)) & ~Q(stage=Stage.LOBBY, starts_by__isnull=False)


def unfinished_tables(players: Players, damaged_too: bool = False) -> QuerySet[Table]:
    tables = tables_of(players).filter(~abandoned(), stage__in=UNFINISHED)
    return tables if damaged_too else tables.filter(damage="")


def _actions() -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(table=OuterRef("pk"), kind__in=PLAY_KINDS)


def _last_played() -> Subquery:
    return Subquery(_actions().order_by("-number").values("at")[:1])


def for_lists(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Adds to these tables all that `display.progress` reads."""
    return tables.defer(None).annotate(last_played=_last_played()).prefetch_related("participants")


def tables_under_way(players: Players) -> QuerySet[Table]:
    """The players' unfinished tables, with the last played, opened or started first."""
    progress = LogEntry.objects.filter(table=OuterRef("pk"), kind__in=PROGRESS_KINDS - {"wake"})
    last_used = Subquery(progress.order_by("-number").values("at")[:1])
    return unfinished_tables(players).order_by(last_used.desc(), "-opened_at")


def last_played_first(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Orders tables by their last action. Those with none come last."""
    return tables.order_by(_last_played().desc(nulls_last=True), "-opened_at")


def untouched_tables(players: Players) -> QuerySet[Table]:
    """Solo matches with no action, and lobbies with no other person and no bot."""
    others = Participant.objects.filter(table=OuterRef("pk")).exclude(player__in=list(players))
    is_empty_room = Q(~Exists(others), stage=Stage.LOBBY, free_seats=F("seats") - 1, arrangement="")
    is_untouched = Q(~Exists(_actions()), solo=True) | is_empty_room
    return unfinished_tables(players).filter(is_untouched, ~dismissed(players))


def attended() -> Exists:
    """The tables where somebody is at this moment."""
    return Exists(Lease.objects.filter(table=OuterRef("pk"), until__gt=time.time()))


def recent_tables(players: Players) -> QuerySet[Table]:
    return tables_of(players).filter(ending__in=PLAYED_OUT).order_by("-ended_at")


def finished_tables(players: Players) -> QuerySet[Table]:
    """The players' ended tables, except those given up before anyone played."""
    was_played = Q(ending__in=PLAYED_OUT) | Q(Exists(_actions()))
    return tables_of(players).filter(was_played, stage=Stage.OVER).order_by("-ended_at")


def open_rooms(listing: UUID) -> QuerySet[Table]:
    """Listed lobbies with a free seat and somebody in them."""
    rooms = Table.objects.filter(
        attended(), listing=listing, stage=Stage.LOBBY, listed=True, free_seats__gt=0
    )
    return rooms.filter(damage="").defer("secret").order_by("-opened_at")


def require_room_for_a_table(players: Players) -> None:
    if players and unfinished_tables(players).count() >= OPEN_TABLES_PER_PLAYER:
        raise Refused("too_many_open_tables")
