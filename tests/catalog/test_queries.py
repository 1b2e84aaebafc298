import pytest

from board_arcade.models import Table
from board_arcade.storage import presence
from tests.support.cataloguing import LISTINGS, MATCHES, OPERATIONS, play, stock
from tests.support.looping import some

PUBLIC = {
    "/": 10,
    "/?q=parchis&category=tactics": 10,
    "/your-games/": 7,
    "/games/parchis/": 9,
    "/games/parchis/guide/": 4,
    "/sitemap.xml": 1,
    "/catalog.json": 1,
}
ADMIN = {LISTINGS: 8, MATCHES: 6, f"{MATCHES}?q=stock": 7, OPERATIONS: 10}


@pytest.mark.parametrize(("listings", "matches"), [(1, 1), (120, 600)])
def test_queries_do_not_grow_with_the_arcade(
    client, admin_client, django_assert_num_queries, listings, matches
):
    stock(listings, matches)
    play(client, "ludo")
    Table.objects.filter(pk__lte=15).update(stage="playing", ending="", number=None)
    for table in some(Table.objects.exclude(stage="over")):
        presence.arrive(table.pk, ["someone"], "worker", 600)

    for visitor, pages in ((client, PUBLIC), (admin_client, ADMIN)):
        for path, queries in pages.items():
            with django_assert_num_queries(queries, info=path):
                assert visitor.get(path).status_code == 200
