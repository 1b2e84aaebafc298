"""Finds tables without reading their logs."""

import time
from uuid import UUID

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, UUIDField, When
from django.db.models.functions import Cast, Coalesce

from board_arcade.database import app_connection
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.registry import installed_games
from board_arcade.matches.deadlines import ABANDON_AFTER
from board_arcade.matches.entries import PLAY_KINDS, PROGRESS_KINDS
from board_arcade.matches.state import PLAYED_OUT, Ending, Stage
from board_arcade.players.identity import Players

from .models import Lease, LogEntry, Participant, Table, Wait

OPEN_TABLES_PER_PLAYER = 100
# A reserved table whose deadline is within this many seconds heads its player's list.
NEAR = 6 * 60 * 60


def tables_of(players: Players, dismissed: bool | None = None) -> QuerySet[Table]:
    """The tables where these players sit, newest first, except those that end with their page.

    `dismissed` picks those that they have, or have not, taken off their lists.
    """
    games = installed_games()
    wanted = {} if dismissed is None else {"dismissed": dismissed}
    seats = Participant.objects.filter(player__in=list(players), seat__isnull=False, **wanted)
    lasts = Q(solo=False) | Q(game__in=[n for n, game in games.items() if game.keeps_solo_matches])
    tables = Table.objects.filter(lasts, pk__in=seats.values("table"), game__in=list(games))
    return tables.defer("secret").order_by("-opened_at")


def in_use() -> Q:
    """The opposite of `deadlines.is_abandoned`, for lists and for logs that do not replay."""
    since = time.time() - ABANDON_AFTER
    progress = LogEntry.objects.filter(table=OuterRef("pk"), kind__in=PROGRESS_KINDS, at__gte=since)
    visits = Lease.objects.filter(
        table=OuterRef("pk"),
        until__gte=since,
        table__participants__player=_player_of_lease(),
        table__participants__seat__isnull=False,
    )
    # A damaged match by the day never reaches its deadline, so it is given up a week after that.
    is_by_day = Q(Q(damage="") | Q(due_at__gte=since), days__isnull=False) & ~Q(stage=Stage.LOBBY)
    has_deadline = Q(stage=Stage.LOBBY, starts_by__isnull=False) | is_by_day
    return has_deadline | Q(Exists(progress)) | Q(Exists(visits))


def _player_of_lease() -> Cast | F:
    # Elsewhere a UUID is text already, and on MySQL a cast would bring a collation that clashes.
    has_uuids = app_connection().features.has_native_uuid_field
    return Cast("player", UUIDField()) if has_uuids else F("player")


def is_present() -> Exists:
    """The participants who are at their table at this moment."""
    leases = Lease.objects.filter(table=OuterRef("table"), until__gt=time.time())
    return Exists(leases.alias(holder=_player_of_lease()).filter(holder=OuterRef("player")))


def unfinished_tables(
    players: Players, dismissed: bool | None = None, damaged_too: bool = False
) -> QuerySet[Table]:
    # Given the stages to include, SQLite would search every unfinished table by their index.
    tables = tables_of(players, dismissed).filter(in_use()).exclude(stage=Stage.OVER)
    return tables if damaged_too else tables.filter(damage="")


def _actions() -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(table=OuterRef("pk"), kind__in=PLAY_KINDS)


def _last_played() -> Subquery:
    return Subquery(_actions().order_by("-number").values("at")[:1])


def _awaits(players: Players) -> Exists:
    return Exists(Wait.objects.filter(table=OuterRef("pk"), player__in=list(players), is_open=True))


def for_lists(tables: QuerySet[Table], players: Players) -> QuerySet[Table]:
    """Adds to these tables all that `display.progress` reads."""
    extras = {"last_played": _last_played(), "awaits_player": _awaits(players)}
    return tables.defer(None).annotate(**extras).prefetch_related("participants")


def tables_under_way(players: Players, dismissed: bool | None = False) -> QuerySet[Table]:
    """The players' unfinished tables, with the last played, opened or started first.

    Before those come the turns and invitations that wait for them, and the reserved tables whose
    deadline is near, the soonest first.
    """
    progress = LogEntry.objects.filter(table=OuterRef("pk"), kind__in=PROGRESS_KINDS - {"wake"})
    last_used = Subquery(progress.order_by("-number").values("at")[:1])
    can_act = Q(days__isnull=False) | Q(inviter__isnull=False) | Q(due_at__lt=time.time() + NEAR)
    urgency = Case(When(can_act & Q(_awaits(players)), then="due_at")).asc(nulls_last=True)
    return unfinished_tables(players, dismissed).order_by(urgency, last_used.desc(), "-opened_at")


def last_played_first(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Orders tables by their last action. Those with none come last."""
    return tables.order_by(_last_played().desc(nulls_last=True), "-opened_at")


def solo_tables_to_resume(players: Players, listing: UUID) -> QuerySet[Table]:
    """The players' unfinished matches against bots, with the last played first.

    One with no action carries on from the match that ended last, as after New game.
    """
    ended = tables_of(players).filter(solo=True, listing=listing, stage=Stage.OVER)
    last_log = LogEntry.objects.filter(table=Subquery(ended.order_by("-ended_at").values("pk")[:1]))
    played = Coalesce(_last_played(), Subquery(last_log.order_by("-number").values("at")[:1]))
    own = unfinished_tables(players, dismissed=False, damaged_too=True)
    own = own.filter(solo=True, listing=listing)
    return own.order_by(played.desc(nulls_last=True), "-opened_at")


def untouched_tables(players: Players, solo: bool) -> QuerySet[Table]:
    """Solo matches with no action, or else lobbies with no other person and no bot."""
    tables = unfinished_tables(players, dismissed=False)
    if solo:
        return tables.filter(~Exists(_actions()), solo=True)
    others = Participant.objects.filter(table=OuterRef("pk")).exclude(player__in=list(players))
    is_empty = Q(~Exists(others), free_seats=F("seats") - 1)
    return tables.filter(is_empty, solo=False, stage=Stage.LOBBY, arrangement="")


def attended() -> Exists:
    """The tables where somebody is at this moment."""
    return Exists(Lease.objects.filter(table=OuterRef("pk"), until__gt=time.time()))


def recent_tables(players: Players, dismissed: bool | None = False) -> QuerySet[Table]:
    return tables_of(players, dismissed).filter(ending__in=PLAYED_OUT).order_by("-ended_at")


def finished_tables(players: Players, dismissed: bool | None = False) -> QuerySet[Table]:
    """The players' ended tables and challenges, except those given up before anyone played."""
    is_news = Q(ending__in=[*PLAYED_OUT, Ending.DECLINED]) | Q(Exists(_actions()))
    tables = tables_of(players, dismissed)
    return tables.filter(is_news, stage=Stage.OVER).order_by("-ended_at")


def open_rooms(listing: UUID) -> QuerySet[Table]:
    """Listed lobbies with a free seat and somebody in them."""
    rooms = Table.objects.filter(
        attended(), listing=listing, stage=Stage.LOBBY, listed=True, free_seats__gt=0
    )
    return rooms.filter(damage="").defer("secret").order_by("-opened_at")


def require_room_for_a_table(players: Players) -> None:
    if players and unfinished_tables(players).count() >= OPEN_TABLES_PER_PLAYER:
        raise Refused("too_many_open_tables")
