"""Gives stored matches their entrants, places and quitters, as far as their logs tell.

A player who left had their name erased then, so they come back without one. This reads the entries
itself, because the app's code for them may change.
"""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.db import migrations
from django.db.models import Exists, OuterRef

BATCH = 200
OPEN, BOT = -1, 0
KINDS = ("configure", "join", "seat", "leave", "start")


class Seating:
    """Who sat where at one table."""

    def __init__(self) -> None:
        self.level = "normal"
        self.players: dict[int, UUID] = {}
        self.seats: list[int] = []
        self.entrants: list[int] = []
        self.departures: dict[int, float] = {}

    def read(self, number: int, kind: str, data: dict[str, Any], at: float) -> None:
        if kind == "configure":
            self.level = str(data["house"].get("level", self.level))
            self.seats = [*self.seats, *[OPEN] * data["seats"]][: data["seats"]]
        elif kind == "join":
            self.players[number] = UUID(data["player"])
        elif kind == "seat":
            self.seats = [int(holder) for holder in data["seats"]]
        elif kind == "leave":
            self.seats = [OPEN if holder == data["person"] else holder for holder in self.seats]
        elif kind == "start":
            self.entrants = [max(holder, BOT) for holder in self.seats]
        self.departures = {
            seat: self.departures.get(seat, at)
            for seat, entrant in enumerate(self.entrants)
            if entrant not in (BOT, self.seats[seat])
        }


def seating_of(table: Any, entries: list[Any], people: list[Any]) -> Seating:
    seating = Seating()
    try:
        for entry in entries:
            seating.read(*entry)
        if len(seating.entrants) == table.seats:
            return seating
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    # The log is damaged, so those who sit there now are taken to have begun.
    seating = Seating()
    holders = {person.seat: person.number for person in people}
    seating.entrants = [holders.get(seat, BOT) for seat in range(table.seats)]
    return seating


def outcomes_of(table: Any, seating: Seating) -> list[dict[str, Any]]:
    quit_at = dict(seating.departures)
    if table.solo and table.ending == "abandoned":
        quit_at.setdefault(0, 0)
    keys = [
        (1, -quit_at[seat]) if seat in quit_at else (0, seat not in table.winners)
        for seat in range(table.seats)
    ]
    return [
        {
            "place": sorted(set(keys)).index(keys[seat]) + 1 if table.ending else None,
            "score": None,
            "bot_level": seating.level if entrant == BOT else "",
            "quit": seat in quit_at,
        }
        for seat, entrant in enumerate(seating.entrants)
    ]


def is_in_history(table: Any) -> bool:
    is_untouched = table.ending and not table.has_actions
    return bool(table.started_at) and not (table.solo and (table.game == "snakes" or is_untouched))


def recover(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("board_arcade", model).objects.using(schema_editor.connection.alias)

    log = rows("LogEntry").filter(table=OuterRef("pk"))
    started = rows("Table").filter(outcomes__isnull=True)
    started = started.exclude(~Exists(log.filter(kind="start")), started_at=None)
    started = started.annotate(has_actions=Exists(log.filter(kind__in=("roll", "move"))))
    last = -1
    while tables := list(started.filter(pk__gt=last).order_by("pk")[:BATCH]):
        recover_batch(rows, tables)
        last = tables[-1].pk


def recover_batch(rows: Any, tables: list[Any]) -> None:
    entries, people = defaultdict(list), defaultdict(list)
    log = rows("LogEntry").filter(table__in=tables, kind__in=KINDS).order_by("table", "number")
    for table, *entry in log.values_list("table", "number", "kind", "data", "at"):
        entries[table].append(entry)
    for person in rows("Participant").filter(table__in=tables):
        people[person.table_id].append(person)
    seatings = {each.pk: seating_of(each, entries[each.pk], people[each.pk]) for each in tables}
    ids = {player for each in seatings.values() for player in each.players.values()}
    ids |= {person.player_id for each in people.values() for person in each}
    sites = {pk: player.site for pk, player in rows("Player").in_bulk(ids).items()}

    participant, site_match = rows("Participant").model, rows("SiteMatch").model
    played, filed = [], []
    for table in tables:
        seating, here = seatings[table.pk], {each.number: each for each in people[table.pk]}
        table.outcomes = outcomes_of(table, seating)
        for seat, number in enumerate(seating.entrants):
            if number not in here and (player := seating.players.get(number)) in sites:
                here[number] = participant(table=table, number=number, player_id=player)
            if number in here:
                here[number].first_seat = seat
        own = [each for each in here.values() if (each.seat, each.first_seat) != (None, None)]
        for person in own:
            person.played_at = table.started_at if is_in_history(table) else None
            person.listing = table.listing
        played += own
        if table.number:
            keys = {sites[person.player_id] for person in own} - {""}
            filed += [site_match(site=key, number=table.number, table=table) for key in keys]

    stored = [person for person in played if person.pk]
    rows("Participant").bulk_create([person for person in played if not person.pk])
    rows("Participant").bulk_update(stored, ["first_seat", "played_at", "listing"])
    rows("SiteMatch").bulk_create(filed)
    rows("Table").bulk_update(tables, ["outcomes"])


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0009_hosting_and_ratings")]
    operations = [migrations.RunPython(recover, migrations.RunPython.noop)]
