"""Finds matches for the admin, in a time that does not grow with the site."""

from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Lower
from django.db.models.lookups import IsNull

from board_arcade.database import contains
from board_arcade.matches import codes
from board_arcade.players.names import MAX_LENGTH
from board_arcade.storage.models import Participant, Table

# No index can find the middle of a text, so only this many of the newest matches are read for it.
NEWEST = 3000
# Each of the three parts finds at most this many, because SQLite may take only 999 parameters.
MOST_FOUND = 300
LAST_CHARACTER = "\U0010ffff"


class Coverage(Enum):
    COMPLETE = auto()
    QUICK = auto()
    CUT_OFF = auto()
    """Quick, and some part of it had more to find."""


class Found(NamedTuple):
    tables: QuerySet[Table]
    coverage: Coverage


def search(tables: QuerySet[Table], term: str, completely: bool = False) -> Found:
    """`tables` has the list's filters. A small site is always searched completely."""
    if completely or (since := _start_of_newest()) is None:
        named = Participant.objects.filter(contains("name", term)).values("table")
        wanted = Q(pk__in=named) | _in_listing(term) | _identified_by(term)
        return Found(tables.filter(wanted), Coverage.COMPLETE)
    identified = Table.objects.filter(_identified_by(term)).values_list("pk", flat=True)
    queries = (identified, _by_start_of_name(term), _among_newest(tables, term, since))
    parts = [list(query[: MOST_FOUND + 1]) for query in queries]
    ids = {pk for part in parts for pk in part[:MOST_FOUND]}
    is_cut_off = any(len(part) > MOST_FOUND for part in parts)
    return Found(tables.filter(pk__in=ids), Coverage.CUT_OFF if is_cut_off else Coverage.QUICK)


def search_few(tables: QuerySet[Table], term: str) -> Found:
    """Complete, and quick as long as the filters leave few matches, such as the unfinished ones."""
    wanted = _in_listing(term) | _identified_by(term) | _has_name(term)
    return Found(tables.filter(wanted), Coverage.COMPLETE)


def _start_of_newest() -> datetime | None:
    """None if there are no matches but the newest."""
    times = Table.objects.order_by("-opened_at").values_list("opened_at", flat=True)
    last_two = list(times[NEWEST - 1 : NEWEST + 1])
    return last_two[0] if len(last_two) == 2 else None


def _identified_by(term: str) -> Q:
    wanted = Q(reference=term)
    if code := codes.read_code(term):
        wanted |= Q(code=code)
    if (pk := codes.read_id(term)) is not None:
        wanted |= Q(pk=pk)
    return wanted


def _in_listing(term: str) -> Q:
    return contains("title", term) | contains("listing_slug", term)


def _by_start_of_name(term: str) -> QuerySet[Participant, int]:
    """In the order of the index: the name itself before longer ones, and each newest first.

    It ignores the list's filters, since a rare state would have it read all of a common name.
    """
    # A range, because not every database uses an index for LIKE.
    first, last = Lower(Value(term)), Lower(Value(term + LAST_CHARACTER * MAX_LENGTH))
    people = Participant.objects.filter(lower_name__gte=first, lower_name__lte=last)
    return people.order_by("lower_name", "-id").values_list("table", flat=True)


def _has_name(term: str) -> Q:
    named = Participant.objects.filter(contains("name", term), table=OuterRef("pk"))
    # Not EXISTS, which PostgreSQL may answer by reading every name on the site.
    return Q(IsNull(Subquery(named.values("pk")[:1]), False))


def _among_newest(tables: QuerySet[Table], term: str, since: datetime) -> QuerySet[Table, int]:
    # In a subquery, or SQLite may read back to a date filter's start and not to `since`.
    passes_filters = Exists(tables.filter(pk=OuterRef("pk")))
    newest = Table.objects.filter(opened_at__gte=since).order_by("-opened_at")
    found = newest.filter(_in_listing(term) | _has_name(term), passes_filters)
    return found.values_list("pk", flat=True)
