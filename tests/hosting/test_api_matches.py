"""A site pages through its finished matches."""

import pytest

from board_arcade.matches import commands
from board_arcade.models import Table
from board_arcade.storage import reading, store
from tests.support.api import SNAKES, Server, blamed, code_of, column
from tests.support.framing import Frame, act, open_room, play_out, start
from tests.support.staging import Guest, is_over, stage

pytestmark = pytest.mark.django_db


def room(opener, *others):
    """Returns the id of a match that these visitors play out in a room."""
    code = open_room(opener)
    for other in others:
        assert act(other, code, "join").status_code == 200
    return play_out(start(code)).header.public_id


def read_on(server, after, limit):
    ids = []
    while (page := server.page(after=after, limit=limit))["matches"]:
        assert len(page["matches"]) <= limit
        ids, after = [*ids, *(match["match"] for match in page["matches"])], page["last"]
    assert page["last"] == after
    return ids, after


def test_every_kind_of_match_comes_once_and_in_order_whatever_the_page_size():
    blog, shop = Server("blog"), Server("shop")
    ours, theirs = [], []
    for finish in (
        lambda site: site.lapse()["match"],
        lambda site: site.lapse("ben")["match"],
        lambda site: site.play("ana", "ben")["match"],
        lambda site: room(site.frame("ana"), site.frame("cy")),
        lambda site: room(Frame(site.site)),
    ):
        ours.append(finish(blog))
        theirs.append(finish(shop))
        stage(SNAKES, [Guest()], seats=2, until=is_over)
    blog.open()
    for limit in (1, 2, 5, 100):
        assert read_on(blog, 0, limit)[0] == ours
    assert read_on(shop, 0, 3)[0] == theirs


def test_a_table_that_opened_early_and_ends_late_is_not_missed():
    blog = Server()
    slow, quick = blog.open(), blog.lapse()
    seen, last = read_on(blog, 0, 100)
    store.run(reading.load(code_of(slow)), commands.Stop())
    assert (seen, read_on(blog, last, 100)[0]) == ([quick["match"]], [slow["match"]])


def test_a_match_that_has_been_tidied_away_does_not_end_the_paging():
    blog = Server()
    first, gone, last = (blog.lapse() for _ in range(3))
    Table.objects.filter(code=code_of(gone)).delete()
    assert read_on(blog, 0, 1)[0] == [first["match"], last["match"]]


def test_a_no_show_a_walkover_and_a_resignation_say_who_quit():
    blog = Server()
    blog.lapse()
    blog.lapse("ben", reference="semi")
    blog.resign("ana", "ben")
    no_show, walkover, resigned = blog.page()["matches"]
    assert (no_show["ending"], column(no_show, "quit")) == ("no_show", [True, True])
    assert (walkover["reference"], walkover["started_at"]) == ("semi", None)
    for match in (walkover, resigned):
        assert (match["ending"], column(match, "won")) == ("won", [False, True])
        assert (column(match, "place"), column(match, "quit")) == ([2, 1], [True, False])
        assert (column(match, "entrant"), column(match, "user")) == (["ana", "ben"], [None, "ben"])


def test_two_sites_whose_visitors_met_each_learn_only_their_own_ids():
    blog, shop = Server("blog"), Server("shop")
    room(blog.frame("ana"), shop.frame("ben"))
    (at_blog,), (at_shop,) = blog.page()["matches"], shop.page()["matches"]
    for field in ("user", "entrant"):
        assert column(at_blog, field)[:2] == ["ana", None]
        assert column(at_shop, field)[:2] == [None, "ben"]


@pytest.mark.parametrize("query", ["after=-1", "after=", "after=1.0", "afer=1", "after=1&after=2"])
def test_a_bad_query_does_not_start_again_from_the_first_match(query):
    assert blamed(Server().call("GET", f"matches/?{query}")) == query.partition("=")[0]
