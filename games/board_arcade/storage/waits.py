"""The rows that say whom tables wait for. Lists, feeds and mail read them, and replay no log."""

import time

from django.db import transaction
from django.db.models import F, QuerySet

from board_arcade.conf import settings
from board_arcade.database import app_alias
from board_arcade.engine.guard import Guard
from board_arcade.engine.registry import installed_games
from board_arcade.matches.awaiting import Awaited, Reason, awaited
from board_arcade.matches.state import DAY, Match
from board_arcade.players.identity import Players

from . import signals
from .locks import writing
from .models import Counter, Participant, Table, Wait

FEED = "waits"
# A shorter wait has no reminder, which would follow its first notice too closely.
SHORTEST_WITH_REMINDER = DAY / 2


def project(match: Match) -> None:
    """Brings a table's rows into step with it, inside the appending transaction."""
    with Guard(match.header):
        wanted = {(each.person.player, each.after): each for each in awaited(match)}
    rows, over = Wait.objects.filter(table=match.header.id, is_open=True), []
    for row in rows:
        if (same := wanted.pop((row.player_id.hex, row.after), None)) is None:
            over.append(row.pk)
        elif same.due_at != row.due_at:
            remind_at = _remind_at(same.due_at, match.updated_at)
            rows.filter(pk=row.pk).update(due_at=same.due_at, remind_at=remind_at)
    close(Wait.objects.filter(pk__in=over))
    if wanted:
        people = Participant.objects.filter(table=match.header.id).select_related("player")
        stored = {person.number: person for person in people}
        known = [each for each in wanted.values() if each.person.number in stored]
        _open([_row(stored[each.person.number], each, match.updated_at) for each in known])


def _row(person: Participant, wait: Awaited, now: float) -> Wait:
    if person.dismissed:
        Participant.objects.filter(pk=person.pk).update(dismissed=False)
    return Wait(
        table_id=person.table_id,
        person=person,
        player=person.player,
        seat=person.seat or 0,
        reason=wait.reason,
        after=wait.after,
        due_at=wait.due_at,
        remind_at=_remind_at(wait.due_at, now),
    )


def _remind_at(due_at: float, now: float) -> float | None:
    span = due_at - now
    return due_at - min(span / 4, DAY) if span >= SHORTEST_WITH_REMINDER else None


def _open(rows: list[Wait]) -> None:
    for row in rows:
        row.site = row.player.site if row.player.subject else ""
        row.mail_at = time.time() if settings.SEND_MAIL and row.player.user_id is not None else None
    Wait.objects.bulk_create(rows)
    for row in rows:
        signals.send_awaited_on_commit(row.table_id, row.seat, row.reason)


def close(rows: QuerySet[Wait]) -> int:
    return rows.update(is_open=False, remind_at=None, mail_at=None)


def remind(wait: Wait) -> None:
    """Replaces a wait by the notice of its near deadline, unless it has changed meanwhile."""
    with writing():
        # A move holds this row too, so it cannot miss the new notice and leave that open.
        Table.objects.filter(pk=wait.table_id).update(turn=F("turn"))
        if not close(Wait.objects.filter(pk=wait.pk, is_open=True, due_at=wait.due_at)):
            return
        kept = ("table_id", "person_id", "player", "seat", "after", "due_at")
        _open([Wait(reason=Reason.DEADLINE, **{name: getattr(wait, name) for name in kept})])


def open_for(players: Players) -> QuerySet[Wait]:
    """What waits for these players, with the soonest deadline first."""
    rows = Wait.objects.filter(player__in=list(players), is_open=True)
    playable = rows.filter(table__damage="", table__game__in=list(installed_games()))
    return playable.order_by("due_at", "pk")


def feed(site: str, after: int, limit: int) -> list[Wait]:
    """A site's notices. Readers number them in turn, so that moves need share no lock."""
    own = Wait.objects.filter(site=site)
    if (new := own.filter(number=None).order_by("pk")).exists():
        # On MySQL, transactions that race to make a row and then lock it would deadlock.
        Counter.objects.get_or_create(name=FEED)
        with transaction.atomic(app_alias()):
            Counter.advance(FEED, by=0)
            rows = list(new[:limit])
            first = Counter.advance(FEED, by=len(rows)) - len(rows) + 1
            for number, row in enumerate(rows, first):
                row.number = number
            Wait.objects.bulk_update(rows, ["number"])
    return list(own.filter(number__gt=after).select_related("player").order_by("number")[:limit])
