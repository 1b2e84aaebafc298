"""Matches by the day over HTTP, and the feed of those who are awaited."""

import pytest

from board_arcade.models import Wait
from board_arcade.operations.tidying import tidy
from tests.support.api import Server, blamed, code_of
from tests.support.days import DAY, HOUR
from tests.support.framing import act
from tests.support.hosting import FOUR

pytestmark = pytest.mark.django_db


def notices(server, after=0, limit=100):
    return server.call("GET", f"awaited/?after={after}&limit={limit}").json()


def gist(page):
    return [(each["user"], each["reason"], each["waiting"]) for each in page["awaited"]]


def test_a_site_that_reads_late_and_in_small_pages_misses_no_notice(calendar):
    blog, other = Server(), Server("other")
    table = blog.open(listing=FOUR, days=1, invited_by="ana")
    assert (table["days"], table["turn"], bool(table["due_at"])) == (1, None, True)
    first = notices(blog)
    assert gist(first) == [("ben", "invited", True)]
    act(blog.frame("ben"), code_of(table), "accept")
    other.open(listing=FOUR, days=1)
    act(blog.frame("ana"), code_of(table), "move", after=0, action="drop 1")
    calendar.let_pass(20 * HOUR)

    second = notices(blog, first["last"], limit=2)
    third = notices(blog, second["last"])
    assert gist(second) == [("ana", "turn", False), ("ben", "turn", False)]
    assert gist(third) == [("ben", "deadline", True)]
    assert {name: third["awaited"][0]["table"][name] for name in ("embed", "turn")} == {
        "embed": table["embed"],
        "turn": 1,
    }
    assert notices(blog, third["last"]) == {"awaited": [], "last": third["last"]}
    assert len(blog.export("ben")["notices"]) == 3


def test_old_notices_are_tidied_away(calendar):
    Server().open(listing=FOUR, days=1)
    calendar.let_pass(30 * DAY)
    tidy()
    assert Wait.objects.count() == 1
    calendar.let_pass(2 * DAY)
    tidy()
    assert Wait.objects.count() == 0


@pytest.mark.parametrize(
    ("field", "value"),
    [("days", 2), ("days", "1"), ("days", True), ("clock", 1.5), ("invited_by", "cy")],
)
def test_a_bad_term_is_named(field, value):
    assert blamed(Server().ask_for_table(listing=FOUR, **{field: value})) == field
