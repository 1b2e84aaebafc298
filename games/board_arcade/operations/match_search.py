"""Finds matches for the admin, by anything that its list shows."""

from django.db.models import Q, QuerySet

from board_arcade.catalog.models import Listing
from board_arcade.display.summaries import title_of
from board_arcade.engine.registry import installed_games
from board_arcade.matches import codes
from board_arcade.storage import phrases
from board_arcade.storage.models import Table


def search(tables: QuerySet[Table], term: str) -> QuerySet[Table]:
    """The tables with this code, id or reference, or a word of a name or title that starts so."""
    identity = Q(reference=term)
    if code := codes.read_code(term):
        identity |= Q(code=code)
    if (pk := codes.read_id(term)) is not None:
        identity |= Q(pk=pk)
    identified = Table.objects.filter(identity).values_list("pk", flat=True)
    # A union, because PostgreSQL would read every match to answer an OR.
    indexed = Q(pk__in=identified.union(phrases.tables_with(term), all=True))
    return tables.filter(indexed | _titled_by_their_game(term))


def _titled_by_their_game(term: str) -> Q:
    """Finds the tables that have no title of their own, and show their game's instead."""
    start = phrases.phrase(term)

    def fits(title: str) -> bool:
        return bool(start) and any(x.startswith(start) for x in phrases.phrases_in(title))

    wanted = Q()
    listings = Listing.objects.working()
    if keys := [each.key for each in listings if fits(title_of(each.engine, each.preset))]:
        wanted |= Q(listing__in=keys, title="")
    if games := [name for name, game in installed_games().items() if fits(title_of(game, {}))]:
        wanted |= Q(game__in=games, title="") & ~Q(listing__in=Listing.objects.values("key"))
    return wanted
