"""Keeps the rows that serve queries in step with the log, inside the appending transaction."""

from datetime import UTC, datetime
from typing import Any

from django.conf import settings

from board_arcade.matches.decide import Decision
from board_arcade.matches.state import OPEN, Ending, Stage
from board_arcade.players.models import Player

from . import signals
from .models import HEADER_COLUMNS, Counter, Participant, Table


def project(decision: Decision) -> None:
    match, entries, _ = decision
    header, kinds = match.header, {entry.kind for entry in entries}
    now = _moment(match.updated_at)
    columns: dict[str, Any] = {
        "stage": match.stage,
        "options": match.setup.options,
        "seats": match.setup.seats,
        "free_seats": match.seats.count(OPEN),
        "listed": match.settings.listed,
    }
    if "begin" in kinds:
        columns["started_at"] = now
    if "end" in kinds:
        columns.update(_ended(match.ending, now, had_begun=bool(match.seeds)))
        columns["winners"] = match.winners

    if entries[0].number == 1:
        columns.update({name: getattr(header, name) for name in HEADER_COLUMNS})
        columns.update(game=header.game.name, rules_version=match.setup.version, opened_at=now)
        Table.objects.create(locked=header.locked, secret=header.secret, **columns)
    else:
        Table.objects.filter(pk=header.id).update(**columns)
    if kinds & {"join", "rename", "seat", "leave"}:
        _project_people(decision)
    if "begin" in kinds:
        signals.send_on_commit(signals.match_started, header.id)
    if "number" in columns:
        signals.send_on_commit(signals.match_finished, header.id)


def project_ending(table: Table, ending: Ending, at: float) -> None:
    """For a damaged table, which has no match to go by."""
    columns = _ended(ending, _moment(at), had_begun=table.started_at is not None)
    Table.objects.filter(pk=table.pk).update(stage=Stage.OVER, **columns)
    if "number" in columns:
        signals.send_on_commit(signals.match_finished, table.pk)


def _ended(ending: Ending | None, now: datetime, had_begun: bool) -> dict[str, Any]:
    number = {"number": Counter.advance("finished matches")} if had_begun else {}
    return {"ended_at": now, "ending": ending, **number}


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC if settings.USE_TZ else None)


def _project_people(decision: Decision) -> None:
    match = decision.match
    rows = Participant.objects.filter(table=match.header.id)
    for entry in decision.entries:
        if entry.kind == "rename":
            rows.filter(number=entry.data["person"]).update(name=entry.name)
        # A rematch may bring along a seat whose user has been deleted since.
        elif entry.kind == "join" and Player.objects.filter(pk=entry.data["player"]).exists():
            Participant.objects.create(
                table_id=match.header.id,
                number=entry.number,
                player_id=entry.data["player"],
                name=entry.name or "",
            )
    rows.exclude(number__in=list(match.people)).delete()
    for number, seat in rows.values_list("number", "seat"):
        if (current := match.seat_of(match.people[number])) != seat:
            rows.filter(number=number).update(seat=current)
