"""Keeps the rows that serve queries in step with the log, inside the appending transaction."""

from typing import Any

from board_arcade.engine.guard import Guard
from board_arcade.matches import clocks, deadlines, placing
from board_arcade.matches.decide import Decision
from board_arcade.matches.state import BOT, OPEN, Arrangement, Ending, Match, Stage
from board_arcade.moments import moment_of
from board_arcade.players.models import Player

from . import phrases, signals, waits
from .models import HAS_PLAYED, HEADER_COLUMNS, Counter, Participant, SiteMatch, Table
from .scoring import counting

PEOPLE_KINDS = frozenset({"join", "rename", "seat", "leave", "transfer", "start"})
OUTCOME_KINDS = frozenset({"reserve", "start", "unrate", "seat", "leave", "end"})
HISTORY_KINDS = frozenset({"seat", "start", "begin", "end"})


def project(decision: Decision) -> None:
    match, entries, _ = decision
    header, kinds = match.header, {entry.kind for entry in entries}
    now = moment_of(match.updated_at)
    columns: dict[str, Any] = {
        "stage": match.stage,
        "options": match.setup.options,
        "seats": match.setup.seats,
        "free_seats": match.seats.count(OPEN),
        "listed": match.settings.listed,
        "days": match.settings.days or None,
        **_deadline(match),
    }
    if "begin" in kinds:
        columns["started_at"] = now
    if match.entrants and kinds & OUTCOME_KINDS:
        columns.update(rated=match.rated, outcomes=_outcomes(match))
    if "end" in kinds:
        columns.update(_ended(match.ending, match.updated_at, match.gets_result))
        columns["winners"] = placing.winners(match)

    if entries[0].number == 1:
        columns.update({name: getattr(header, name) for name in HEADER_COLUMNS})
        columns.update(game=header.game.name, rules_version=match.setup.version, opened_at=now)
        if match.inviter is not None:
            columns["inviter"] = match.seats.index(match.inviter)
        table = Table.objects.create(locked=header.locked, secret=header.secret, **columns)
        phrases.add_titles(table)
    else:
        Table.objects.filter(pk=header.id).update(**columns)
    if kinds & PEOPLE_KINDS:
        _project_people(decision)
    if match.gets_result and kinds & HISTORY_KINDS:
        _project_history(match)
    if "number" in columns:
        _count(match, _file_for_sites(header.id, header.site, columns["number"]))
    if "begin" in kinds:
        signals.send_on_commit(signals.match_started, header.id)
    if match.settings.days or header.arrangement == Arrangement.RESERVED:
        waits.project(match)
    if "number" in columns:
        signals.send_on_commit(signals.match_finished, header.id)


def moves_deadline(decision: Decision) -> bool:
    """Whether even a roll or a move changes `due_at`, as the first of an arranged table does."""
    match, entries, _ = decision
    return match.is_strict or (bool(match.header.arrangement) and match.actions <= len(entries))


def project_deadline(match: Match) -> None:
    Table.objects.filter(pk=match.header.id).update(**_deadline(match))
    if match.settings.days:
        waits.project(match)


def _deadline(match: Match) -> dict[str, Any]:
    # A bot's pause depends on the game's own events.
    with Guard(match.header):
        due_at = deadlines.unattended_due_at(match)
        if not match.settings.days:
            return {"due_at": due_at}
        return {"due_at": due_at, "turn": match.position.turn if clocks.running(match) else None}


def project_ending(table: Table, ending: Ending, at: float) -> None:
    """Records the end of a damaged table, whose log gives no match to go by."""
    columns = _ended(ending, at, bool(table.started_at or (table.arrangement and table.outcomes)))
    if outcomes := table.outcomes:
        quit_at = {seat: 0 for seat, outcome in enumerate(outcomes) if outcome["quit"]}
        places = placing.behind_stayers([1] * len(outcomes), quit_at)
        columns["outcomes"] = [{**x, "place": n} for x, n in zip(outcomes, places, strict=True)]
    Table.objects.filter(pk=table.pk).update(stage=Stage.OVER, turn=None, **columns)
    waits.close(table.waits.all())
    if "number" in columns:
        _file_for_sites(table.pk, table.site, columns["number"])
        signals.send_on_commit(signals.match_finished, table.pk)


def _ended(ending: Ending | None, at: float, gets_result: bool) -> dict[str, Any]:
    number = {"number": Counter.advance("finished matches")} if gets_result else {}
    return {"ended_at": moment_of(at), "ending": ending, "due_at": None, **number}


def _outcomes(match: Match) -> list[dict[str, Any]]:
    quitters, result = placing.quitters(match), match.result
    places = placing.places(match) if match.ending else None
    return [
        {
            "place": places[seat] if places else None,
            "score": result.scores[seat] if result and result.scores else None,
            "bot_level": match.level_of(seat) if entrant == BOT else "",
            "quit": seat in quitters,
        }
        for seat, entrant in enumerate(match.entrants)
    ]


def _project_people(decision: Decision) -> None:
    match = decision.match
    rows = Participant.objects.filter(table=match.header.id)
    seats = {holder: seat for seat, holder in enumerate(match.seats)}
    first_seats = {entrant: seat for seat, entrant in enumerate(match.entrants)}
    for entry in decision.entries:
        if entry.kind == "rename":
            for person in rows.filter(number=entry.data["person"]):
                phrases.rename(person, entry.name or "")
        elif entry.kind == "transfer":
            moved = rows.filter(number=entry.data["person"])
            moved.update(player=entry.data["player"], dismissed=False)
        # A rematch may bring along a seat whose user has been deleted since.
        elif entry.kind == "join" and Player.objects.filter(pk=entry.data["player"]).exists():
            person = Participant.objects.create(
                table_id=match.header.id,
                number=entry.number,
                player_id=entry.data["player"],
                name=entry.name or "",
                seat=seats.get(entry.number),
                first_seat=first_seats.get(entry.number),
            )
            phrases.add_name(person)
    rows.exclude(number__in=[*match.people, *first_seats]).delete()
    for number, *stored in rows.values_list("number", "seat", "first_seat"):
        seat, first_seat = seats.get(number), first_seats.get(number)
        if stored != [seat, first_seat]:
            rows.filter(number=number).update(seat=seat, first_seat=first_seat)


def _project_history(match: Match) -> None:
    if match.header.ends_with_page:
        return
    rows = Participant.objects.filter(table=match.header.id)
    if match.header.solo and match.ending and not match.actions:
        # It was opened and never played, as when Play is pressed again with other options.
        rows.update(played_at=None)
    else:
        # A later seat gets the same time, or one account could have the match in two places.
        times = filter(None, rows.values_list("played_at", flat=True))
        at = next(times, moment_of(match.updated_at))
        rows.filter(HAS_PLAYED, played_at=None).update(played_at=at, listing=match.header.listing)


def _file_for_sites(table: int, opened_by: str, number: int) -> list[Participant]:
    """Adds a finished match to the feed of each site involved, and returns who played."""
    players = list(Participant.objects.filter(HAS_PLAYED, table=table).select_related("player"))
    sites = {opened_by, *(each.player.site for each in players)} - {""}
    SiteMatch.objects.bulk_create(SiteMatch(site=x, number=number, table_id=table) for x in sites)
    return players


def _count(match: Match, players: list[Participant]) -> None:
    entrants = {each.first_seat: each for each in players if each.first_seat is not None}
    if match.rated and not counting.is_still_rated(match, entrants):
        Table.objects.filter(pk=match.header.id).update(rated=False)
    counting.count(match, entrants)
