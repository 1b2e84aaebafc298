import re
import time
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from board_arcade.hosting import Bot, open_table
from board_arcade.hosting.opening import Invited, Terms, open_listing, reserve
from board_arcade.matches import commands, placing
from board_arcade.models import LogEntry, Table
from board_arcade.players import accounts
from board_arcade.storage import queries, store
from tests.support.framing import Frame, register_site, voucher
from tests.support.staging import Account, Guest, awaits_roll, is_over, stage, stored
from tests.support.visiting import Page, client_of, post_json

pytestmark = pytest.mark.django_db

SNAKES = "snakes-and-ladders"


@pytest.fixture
def ana():
    return Guest("Ana")


def rows(response):
    links = re.findall(r'<a href="/tables/\w+/">(.*?)</a>', response.text, re.DOTALL)
    return [" ".join(re.sub("[\u2066-\u2069]", "", strip_tags(each)).split()) for each in links]


def test_a_row_says_whose_turn_it_is_how_far_along_and_when_it_was_played(ana):
    bo = Guest("Bo")
    match = stage(SNAKES, [ana, bo], seats=2, bounce=True, until=lambda match: match.actions == 10)
    LogEntry.objects.update(at=time.time() - 2 * 60 * 60 - 5)
    (mine,), (theirs,) = match.position.pieces
    end = "With friends · Bounce back · 2 hours ago"
    assert rows(client_of(ana).get("/")) == [
        f"Snakes and Ladders Your turn You {mine} · Bo {theirs} {end}"
    ]
    assert rows(client_of(bo).get("/your-games/")) == [
        f"Snakes and Ladders It is Ana&#x27;s turn Ana {mine} · You {theirs} {end}"
    ]


@pytest.mark.parametrize(("name", "shown"), [("<i>Ana", "&lt;i&gt;Ana"), ("", "Teal")])
def test_a_finished_row_says_who_won(name, shown):
    guests = [Guest(name), Guest("Bo")]
    stage(SNAKES, guests, seats=2, until=lambda match: placing.winners(match) == (0,))
    won, lost = (rows(client_of(each).get("/"))[0] for each in guests)
    assert won == "Snakes and Ladders You won With friends · just now"
    assert lost == f"Snakes and Ladders Won by {shown} With friends · just now"


def test_every_table_can_be_reached_and_the_last_played_comes_first(
    ana, django_assert_max_num_queries
):
    matches = [stage("ludo", [ana], until=awaits_roll) for _ in range(30)]
    store.run(matches[3], commands.Roll(matches[3].actions), ana.players)
    client = client_of(ana)
    assert 'href="/your-games/"' in client.get("/").text
    codes = []
    for page in (1, 2, 3):
        with django_assert_max_num_queries(8):
            text = client.get(f"/your-games/?page={page}").text
        codes += re.findall(r'data-code="(\w+)"', text)
    assert codes[0] == matches[3].header.code
    assert sorted(codes) == sorted(each.header.code for each in matches)


def test_dismissing_hides_a_row_from_its_player_alone_and_can_be_undone(ana):
    bo = Guest("Bo")
    match, client = stage("ludo", [ana, bo]), client_of(ana)

    def press_on(path):
        action, fields = next(each for each in Page(client.get(path)).buttons if "table" in each[1])
        return client.post(action, fields)

    client_of(Guest()).post("/your-games/", {"table": match.header.code})
    assert press_on("/").url == f"/?changed={match.header.code}#ba-changed"
    assert rows(client.get("/")) == rows(client.get("/your-games/")) == []
    assert len(rows(client_of(bo).get("/"))) == 1
    assert stored(match) == match
    assert press_on("/your-games/?list=dismissed").url.startswith("/your-games/?list=dismissed&")
    assert len(rows(client.get("/"))) == 1


def test_a_dismissed_game_against_bots_is_not_resumed(ana):
    match, client = stage("ludo", [ana], until=lambda match: match.actions == 9), client_of(ana)
    assert match.header.code in client.get("/games/ludo/").text
    client.post("/your-games/", {"table": match.header.code})
    assert match.header.code not in client.get("/games/ludo/").text


def test_a_dismissed_game_still_counts_towards_the_limit(ana, monkeypatch):
    monkeypatch.setattr(queries, "OPEN_TABLES_PER_PLAYER", 1)
    client = client_of(ana)
    client.post("/your-games/", {"table": stage("ludo", [ana, Guest()]).header.code})
    assert client.post("/games/ludo/play/").status_code == 429


def test_a_row_gives_the_place_of_someone_who_played_on():
    guests = [Guest(name) for name in ("Ana", "Bo", "Cy")]
    match = stage(SNAKES, guests, seats=3, play_on=True, until=is_over)
    first, second = (guests[seat] for seat in match.placed)
    assert f"Won by {first.name} · Place 2" in rows(client_of(second).get("/"))[0]


def test_a_damaged_table_spoils_only_its_own_row(ana, logged_faults):
    damaged, _ = (stage("ludo", [ana], until=lambda match: match.actions == 9) for _ in range(2))
    LogEntry.objects.filter(table=damaged.header.id, kind="roll").update(data={"face": 9})
    shown = rows(client_of(ana).get("/"))
    assert ["Cannot go on for now" in each for each in shown] == [False, True]
    assert len(logged_faults()) == 1


@pytest.mark.parametrize("query", ["", "?list=finished&page=99", "?list=%00&page=x"])
def test_a_newcomer_gets_an_empty_list_and_no_session(client, query):
    assert "There are no games in this list." in client.get(f"/your-games/{query}").text
    assert client.post(f"/your-games/{query}", {"table": "nonsense"}).status_code == 302
    assert "sessionid" not in client.cookies


def codes_in(html):
    return re.findall(r'data-code="(\w+)"', html)


def test_the_part_lists_one_listing_and_answers_a_dismissal_with_the_new_list(ana):
    ludo, parchis = (stage(slug, [ana]).header for slug in ("ludo", "parchis"))
    client, path = client_of(ana), f"/your-games/part/?listing={ludo.listing}"
    assert codes_in(client.get("/your-games/part/").text) == [parchis.code, ludo.code]
    assert f'data-code="{ludo.code}" data-listing="{ludo.listing}"' in client.get(path).text
    assert codes_in(client.get(path).text) == [ludo.code]
    assert f"?listing={ludo.listing}&amp;list=dismissed" in client.get(path).text
    assert "Ludo is off your lists." in client.post(path, {"table": ludo.code}).json()["html"]
    assert codes_in(client.get(path).text) == []
    assert codes_in(client.get(f"{path}&list=dismissed").text) == [ludo.code]
    assert codes_in(client.get("/your-games/part/?listing=%00").text) == []


@pytest.mark.parametrize("path", ["/", "/your-games/"])
def test_dismissed_rows_keep_their_places_and_each_can_be_undone(ana, path):
    for _ in range(3):
        stage("ludo", [ana], until=awaits_roll)
    client = client_of(ana)
    page = client.get(path)
    codes = codes_in(page.text)

    def press_row(number):
        buttons = [each for each in Page(page).buttons if "table" in each[1]]
        return client.post(*buttons[number], follow=True)

    # The second tap of a double tap sends the same form again.
    press_row(0)
    page = press_row(0)
    assert codes_in(client.get(path).text) == codes[1:]
    page = press_row(1)
    assert (codes_in(page.text), page.text.count(">Undo<")) == (codes, 2)
    page = press_row(0)
    assert (codes_in(page.text), page.text.count(">Undo<")) == (codes, 1)
    assert codes_in(client.get(path).text) == [codes[0], codes[2]]


def test_a_restored_row_keeps_its_place_too(ana):
    code, client = stage("ludo", [ana]).header.code, client_of(ana)
    client.post("/your-games/", {"table": code})
    page = client.post("/your-games/?list=dismissed", {"table": code, "restore": "on"}, follow=True)
    assert "Ludo is back on your lists." in page.text
    assert rows(client_of(Guest()).get(f"/your-games/?changed={code}&changed=%00")) == []


def test_a_dismissed_match_comes_back_for_the_player_who_plays_on_in_it(ana):
    bo = Guest("Bo")
    match, clients = stage(SNAKES, [ana, bo], seats=2), [client_of(ana), client_of(bo)]
    for client in clients:
        client.post("/your-games/", {"table": match.header.code})

    def listed():
        return [len(rows(client.get("/your-games/"))) for client in clients]

    assert post_json(clients[1], match, do="roll", after=0).json()["refused"]
    assert listed() == [0, 0]
    post_json(clients[0], match, do="roll", after=0)
    assert listed() == [1, 0]
    # This is the way of a socket's command.
    store.carry_out([store.Order(stored(match), commands.Roll(1), bo.players)], "worker")
    assert listed() == [1, 1]


def test_reserved_tables_say_who_plays_what_and_when():
    ana, bo, cy = members = [Account(), Account(), Account()]
    for account, name in zip(members, ("Ana", "Bo", "Cy"), strict=True):
        account.user.first_name = name
    soon, later = (timezone.now() + timedelta(seconds=each) for each in (50, 7250))
    open_table("ludo", [ana.user, bo.user], starts_by=soon)
    open_table("ludo", [ana.user, cy.user], starts_by=later, options={"quick": True})
    start = "Ludo Not started yet Other players:"
    wanted = [
        f"{start} Bo About to start · Your seat is reserved",
        f"{start} Cy Starts within 2 hours · Your seat is reserved · Quick game",
    ]
    assert rows(client_of(ana).get("/")) == wanted
    Table.objects.filter(options__quick=False).update(due_at=time.time() - 90)
    assert rows(client_of(ana).get("/")) == wanted


def test_a_frames_reserved_tables_say_who_plays_what_and_when():
    site = register_site()
    ana, bo = (Invited(accounts.Account(site.key, user), user) for user in ("Ana", "Bo"))
    soon, later = (timezone.now() + timedelta(seconds=each) for each in (50, 7250))
    reserve(site.key, open_listing("ludo"), [ana, bo], Terms(starts_by=soon))
    reserve(
        site.key,
        open_listing("ludo"),
        [ana, bo, Bot()],
        Terms(options={"quick": True}, starts_by=later),
    )
    html = Frame(site, voucher(site, sub="Ana")).get("/embed/ludo/part/").text
    cards = re.findall(r'<p id="ba-reserved-\w+">(.*?)</p>', html, re.DOTALL)
    assert [" ".join(strip_tags(each).split()) for each in cards] == [
        "Ludo Other players: Bo Your seat is reserved · about to start",
        "Ludo · Quick game Other players: Bo, a bot Your seat is reserved · starts within 2 hours",
    ]
