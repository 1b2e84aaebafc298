"""Each limit that the API states, from both sides."""

import json
import time

import pytest

from board_arcade.models import Table
from board_arcade.storage.models import SiteMatch
from tests.support.api import CALLS, TABLE, Server, ahead, blamed, refusal

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("method", "path", "body"), CALLS)
def test_a_body_may_have_64_kib(method, path, body):
    blog, longest = Server(), json.dumps(body).encode().ljust(65_536)
    assert blog.call(method, path, longest).status_code < 300
    assert blog.call(method, path, longest + b" ").status_code == 413


@pytest.fixture
def two_tables_an_hour(settings, monkeypatch):
    settings.BOARD_ARCADE = {**settings.BOARD_ARCADE, "TABLES_PER_HOUR": 2}
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)


@pytest.mark.usefixtures("two_tables_an_hour")
def test_each_site_may_open_so_many_tables_in_an_hour(monkeypatch):
    blog, shop = Server("blog"), Server("shop")
    assert [blog.ask_for_table().status_code for _ in range(2)] == [201, 201]
    assert refusal(blog.ask_for_table()) == (429, "A site may open 2 tables in each clock hour.")
    assert Table.objects.count() == 2
    assert shop.ask_for_table().status_code == 201
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert blog.ask_for_table().status_code == 201


@pytest.mark.usefixtures("two_tables_an_hour")
def test_a_refused_request_and_a_used_reference_do_not_count():
    blog = Server()
    asked = [{"listing": "chess"}] * 2 + [{"reference": name} for name in "aabcb"]
    statuses = [blog.ask_for_table(**fields).status_code for fields in asked]
    assert statuses == [400, 400, 201, 200, 201, 429, 200]


def test_a_page_has_at_most_100_matches():
    blog = Server()
    blog.lapse()
    table = Table.objects.get()
    for number in range(table.number + 1, table.number + 101):
        table.pk, table.number, table.code = number, number, f"{number:010}"
        table.save()
        SiteMatch.objects.create(site="blog", number=number, table=table)
    page = blog.page()
    assert len(page["matches"]) == 100
    assert len(blog.page(after=page["last"], limit=100)["matches"]) == 1
    assert [blamed(blog.call("GET", f"matches/?limit={n}")) for n in (0, 101)] == ["limit"] * 2


def test_after_may_be_any_whole_number_that_json_holds_exactly():
    blog = Server()
    assert blog.page(after=2**53 - 1) == {"matches": [], "last": 2**53 - 1}
    assert blamed(blog.call("GET", f"matches/?after={2**53}")) == "after"


def test_an_id_and_a_reference_may_have_200_characters():
    blog, longest = Server(), "🎲" * 200
    assert blog.open(longest, "ben", reference=longest)["reference"] == longest
    assert blog.export(longest)["matches"]
    assert blamed(blog.ask_for_table(reference=longest + "x")) == "reference"
    assert blamed(blog.ask_for_table(longest + "x", "ben")) == "seats[0].user"
    assert blamed(blog.user("GET", longest + "x")) == "id"


def test_a_start_may_be_366_days_ahead():
    blog = Server()
    assert blog.call("POST", "tables/", TABLE | {"starts_by": ahead(days=366)}).status_code == 201
    assert blamed(blog.ask_for_table(starts_by=ahead(days=366, hours=1))) == "starts_by"
