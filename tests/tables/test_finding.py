"""Looking at tables and finding them."""

import pytest
from django.contrib.sessions.models import Session

from board_arcade.matches import codes
from board_arcade.matches.state import TableSettings
from board_arcade.models import Player
from board_arcade.storage import presence, reading
from board_arcade.storage.models import Lease, Table
from tests.support.cataloguing import SLUGS
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db


def test_a_get_makes_no_match_player_or_session(client, settings):
    room = stage("ludo", [Guest(), Guest()], start=False)
    paths = ["/", *(path_of(room, page) for page in ("", "part", "guide"))]
    for slug in SLUGS:
        paths += [f"/games/{slug}/", f"/games/{slug}/guide/", f"/embed/{slug}/"]
    assert {client.get(path).status_code for path in paths} == {200}
    assert client.get(path_of(room, "act"), {"do": "join"}).url == path_of(room)
    for path in ("/games/ludo/play/", "/games/ludo/first-tap/"):
        assert client.get(path, {"do": "join"}).status_code == 405
    assert [model.objects.count() for model in (Table, Player, Session, Lease)] == [1, 2, 2, 0]
    assert settings.SESSION_COOKIE_NAME not in client.cookies
    assert reading.load(room.header.code) == room


def test_codes_are_too_many_to_guess():
    assert len(set(codes.ALPHABET)) ** codes.LENGTH > 2**49
    assert len({codes.new_code() for _ in range(1000)}) == 1000


def test_a_code_is_found_however_it_is_typed(client):
    room = stage("ludo", [Guest()], solo=False, start=False)
    code, path = room.header.code, path_of(room)
    for typed in (code.lower(), codes.spaced(code), f" {' '.join(code)} "):
        assert client.get("/join/", {"code": typed}).url == path
        assert client.get(f"/tables/{typed}/", follow=True).request["PATH_INFO"] == path
    assert client.get("/join/", {"code": f"https://example.com/x{path}?a=b"}).url == path
    assert client.get("/join/", {"code": f"https://example.com/#arcade=ludo:{code}"}).url == path


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/join/", 400, "ten letters and digits"),
        ("/join/?code=OOOOO-11111", 400, "ten letters and digits"),
        ("/join/?code=AAAAA-AAAAA", 404, "No table has that code"),
        ("/tables/AAAAAAAAAA/", 404, "No table has that code"),
        ("/tables/%00/", 404, "No table has that code"),
    ],
)
def test_a_wrong_code_is_explained(client, path, status, words):
    answer = client.get(path)
    assert answer.status_code == status
    assert words in answer.text


def test_a_games_page_lists_only_listed_attended_lobbies_with_a_free_seat(client, settings):
    guests = [Guest(), Guest()]

    def room(slug="ludo", listed=True, lease=600, start=False, seats=4):
        match = stage(
            slug, guests, table_settings=TableSettings(listed=listed), start=start, seats=seats
        )
        presence.arrive(match.header.id, guests[0].players, "worker", lease)
        return match.header.code

    shown = room()
    hidden = [room(listed=False), room(lease=-1), room(start=True), room(seats=2), room("parchis")]
    page = client.get("/games/ludo/").text
    assert [code for code in (shown, *hidden) if code in page] == [shown]
    settings.BOARD_ARCADE = {"LIST_ROOMS": False}
    assert shown not in client.get("/games/ludo/").text


def test_the_catalog_shows_your_tables_except_solo_snakes():
    ana, ben = Guest(), Guest()
    shown = [
        stage("ludo", [ana]),
        stage("parchis", [ben, ana], start=False),
        stage("snakes-and-ladders", [ana, ben], until=is_over),
    ]
    hidden = [
        stage("ludo", [ben]),
        stage("snakes-and-ladders", [ana]),
        stage("snakes-and-ladders", [ana], until=is_over),
    ]
    page = client_of(ana).get("/").text
    assert [match for match in shown + hidden if path_of(match) in page] == shown


def test_a_reload_returns_to_solo_ludo_but_not_to_solo_snakes():
    ana = Guest()
    for slug, returns in [("ludo", True), ("snakes-and-ladders", False)]:
        match = stage(slug, [ana], until=lambda match: match.actions == 5)
        assert (path_of(match) in client_of(ana).get(f"/games/{slug}/").text) == returns


def test_a_guest_who_signs_in_keeps_their_tables_on_every_device(django_user_model):
    ana, user = Guest(), django_user_model.objects.create_user("ana")
    match = stage("ludo", [ana])
    for client in (client_of(ana), client_of()):
        client.force_login(user)
        assert path_of(match) in client.get("/").text
