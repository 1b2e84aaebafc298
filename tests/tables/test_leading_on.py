"""A finished table's address leads its players to the rematch that they are playing."""

import html
import re

import pytest

from board_arcade.matches import commands
from board_arcade.models import Table
from board_arcade.storage import store
from tests.support.framing import Frame, act, config_in, open_room, play_out, register_site, start
from tests.support.staging import Account, Guest, is_over, stage, stored
from tests.support.visiting import client_of, path_of, post_json

pytestmark = pytest.mark.django_db

SNAKES = "snakes-and-ladders"


def rematch(match, *guests):
    for guest in guests:
        post_json(client_of(guest), match, do="rematch")
    post_json(client_of(guests[0]), match, do="rematch_with_bots")
    sequel = store.load(stored(match).sequel)
    return store.run(sequel, commands.Seed(""), frozenset(each.player for each in guests))


def code_shown(client, path):
    return config_in(client.get(path, follow=True))["code"]


@pytest.fixture
def guests():
    return Account("Ana"), Guest("Bo"), Guest("Cy")


@pytest.fixture
def first(guests):
    return stage(SNAKES, guests, until=is_over)


def test_only_those_who_play_the_rematch_are_led_to_it(guests, first):
    second = rematch(first, *guests[:2])
    shown = [code_shown(client_of(each), path_of(first)) for each in (*guests, None)]
    assert shown == [second.header.code] * 2 + [first.header.code] * 2
    post_json(client_of(guests[1]), second, do="leave")
    assert code_shown(client_of(guests[1]), path_of(first)) == first.header.code


def test_it_leads_through_a_series_until_its_last_game_is_over(guests, first):
    ana = client_of(guests[0])
    second = play_out(rematch(first, *guests))
    assert code_shown(ana, path_of(first)) == first.header.code
    third = rematch(second, *guests)
    assert ana.get(path_of(first)).url == path_of(third)


def test_signing_in_from_a_header_that_names_the_first_game(guests, first):
    second, bo, user = rematch(first, *guests), client_of(guests[1]), Account().user
    user.set_password("word")
    user.save()
    fields = {"username": user.username, "password": "word", "next": path_of(first)}
    page = config_in(bo.post("/sign-in/", fields, follow=True))
    assert (page["code"], page["seats"]) == (second.header.code, [1])


@pytest.mark.parametrize("page", ["/", "/your-matches/", "replay"])
def test_links_to_the_result_still_show_it(guests, first, page):
    rematch(first, *guests)
    ana = client_of(guests[0])
    listing = ana.get(path_of(first, "replay") if page == "replay" else page).text
    link = re.search(rf'href="({path_of(first)}(\?[^"]*)?)"', listing)[1]
    assert code_shown(ana, html.unescape(link)) == first.header.code


def test_a_result_that_may_yet_have_a_rematch_gets_the_plain_address(guests, first):
    assert client_of(guests[0]).get(f"{path_of(first)}?result").url == path_of(first)


def test_a_rematch_that_is_gone_leaves_the_result(guests, first):
    stage(SNAKES, guests)
    Table.objects.filter(code=rematch(first, *guests).header.code).delete()
    assert code_shown(client_of(guests[0]), path_of(first)) == first.header.code


def test_a_solo_result_stays_since_no_clock_runs():
    match = stage("ludo", [guest := Guest()], until=is_over)
    post_json(client_of(guest), match, do="rematch")
    assert code_shown(client_of(guest), path_of(match)) == match.header.code


def test_a_frame_that_opens_the_first_game_gets_the_rematch(client):
    site = register_site()
    frame = Frame(site)
    code = play_out(start(open_room(frame))).header.code
    act(frame, code, "rematch")
    page = client.get(f"/embed/{SNAKES}/", {"host": site.key})
    address = page.context["frame"]["tables"].replace("{code}", code)
    assert code_shown(frame, address) == store.load(code).sequel
    assert code_shown(Frame(site), address) == code
    # An open page asks for its own table, and moves on by itself.
    assert code_shown(frame, f"/tables/{code}/part/") == code


@pytest.mark.parametrize("page", ["the first game", "/news/?page=2"])
def test_a_tables_sign_in_leads_back_to_it_or_to_the_hosts_page(guests, first, page):
    second, is_ours = rematch(first, *guests), page == "the first game"
    headers = {"Referer": f"http://testserver{path_of(first) if is_ours else page}"}
    part = client_of(guests[1]).get(
        path_of(second, "part"), headers={**headers, "X-Arcade-Language": "en"}
    )
    back = path_of(second) if is_ours else "/news/%3Fpage%3D2"
    assert config_in(part)["urls"]["sign_in"] == f"/sign-in/?next={back}"
