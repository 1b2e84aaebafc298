import json
import random
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from board_arcade.live import socket_limits
from board_arcade.players.passes import Pass
from tests.support import junk
from tests.support.servers import wait_until
from tests.support.sockets import Tab, open_socket, request
from tests.support.staging import Guest, stage, stored

SNAKES = "snakes-and-ladders"


@pytest.fixture
def enter(server, tabs):
    """Connects without waiting for an answer."""

    def enter(match, guest=None):
        signed = Pass(match.header.code, guest.players if guest else frozenset(), "en").sign()
        tabs.append(tab := Tab(server, match.header.code))
        tab.send(**{"pass": signed})
        return tab

    return enter


def turned_away(tab):
    return tab.expect("refused")["code"], tab.close_code()


def test_a_huge_message_closes_the_socket(enter):
    tab = enter(stage(SNAKES, [Guest()]))
    tab.expect()
    tab.send(do="sync", padding="x" * 17_000)
    assert tab.close_code() in (1009, 1006)


def test_a_flood_closes_only_its_own_socket(enter):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    ana, flooder = enter(match, guests[0]), enter(match)
    with suppress(ConnectionClosed):
        for _ in range(10 * socket_limits.MESSAGE_BURST):
            flooder.send(do="beat")
    assert turned_away(flooder) == ("too_many_messages", 4429)
    ana.send(do="roll", after=0)
    assert ana.expect(after=1)["die"]["seat"] == 0


def test_sockets_per_player_are_limited_until_one_closes(enter):
    ana = Guest()
    match, other = (stage(SNAKES, [ana]) for _ in range(2))
    own = [enter(match, ana) for _ in range(socket_limits.SOCKETS_PER_PLAYER)]
    for tab in own:
        tab.expect()
    assert turned_away(enter(other, ana)) == ("too_many_sockets", 4429)
    own[0].close()

    def is_admitted():
        tab = enter(other, ana)
        return wait_until(lambda: tab.messages)[0]["type"] == "state"

    wait_until(is_admitted)


def test_a_crowd_of_spectators_keeps_out_no_player(enter):
    ana = Guest()
    match = stage(SNAKES, [ana])
    # Having played elsewhere makes nobody less of a spectator.
    crowd = [
        enter(match, Guest()),
        *(enter(match) for _ in range(socket_limits.SPECTATORS_PER_TABLE - 1)),
    ]
    for tab in crowd:
        tab.expect()
    for guest in (None, Guest()):
        assert turned_away(enter(match, guest)) == ("too_many_spectators", 4429)
    # If the crowd was slow, Ana's first state still shows her as away.
    player = enter(match, ana)
    player.expect(awaits="roll", after=0)
    player.send(do="roll", after=0)
    assert player.expect(after=1)["die"]["seat"] == 0


def test_a_client_that_sends_but_never_reads_is_dropped(server, enter):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests, seats=2)
    ben = enter(match, guests[1])
    with open_socket(server, f"/tables/{match.header.code}/arcade-socket/") as deaf:
        deaf.send(json.dumps({"pass": Pass(match.header.code, guests[0].players, "en").sign()}))

        def is_cut_off():
            # With nobody receiving, the library stops reading once a few messages have queued.
            time.sleep(0.2)
            try:
                deaf.send('{"do": "sync"}')
                deaf.send('{"do": "beat", "word": "a guess"}')
            except ConnectionClosed:
                return True
            return stored(match).seated()[0].is_away

        wait_until(is_cut_off, seconds=90)
        assert ben.expect(after=1)["die"]["seat"] == 0


def test_a_foreign_page_gets_nothing_for_a_players_cookies(server):
    ana = Guest()
    match = stage(SNAKES, [ana])
    path, origin = f"/tables/{match.header.code}/", "https://foreign.test"
    url = f"ws://127.0.0.1:{server.port}{path}arcade-socket/"
    cookie = {"Cookie": "{name}={value}".format(**ana.cookie)}
    strangers_pass = Pass(match.header.code, frozenset(), "en").sign()
    with connect(url, origin=origin, additional_headers=cookie, proxy=None) as socket:
        socket.send(json.dumps({"pass": strangers_pass}))
        socket.send('{"do": "roll", "after": 0}')
        while (answer := json.loads(socket.recv(60)))["type"] != "refused":
            pass
    assert answer["code"] == "not_seated"

    # Nor may it read the player's own pass, or post a form.
    page = request(server, f"{path}part/", ana, {"Origin": origin})
    assert "Access-Control-Allow-Origin" not in page.headers
    assert request(server, f"{path}act/", ana, {"Origin": origin}, do="roll", after=0).status == 403
    assert stored(match).actions == 0


@pytest.mark.parametrize("start", [False, True], ids=["lobby", "playing"])
def test_arbitrary_messages_break_nothing_and_change_nothing(server, enter, start):
    chance, guests = random.Random(1), [Guest("Ana"), Guest("Ben")]
    match = stage("ludo", guests, start=start)
    tabs = [enter(match, guest) for guest in (*guests, None)]
    for tab in tabs:
        tab.settle()
    before = stored(match)
    for _ in range(300):
        tabs[0].socket.send(junk.frame(chance, junk.NEED_FIELDS))
        tabs[2].socket.send(junk.frame(chance, junk.VERBS))
    for tab in (tabs[0], tabs[2]):
        wait_until(lambda tab=tab: sum(m["type"] == "refused" for m in tab.messages) == 301)
    assert stored(match).version == before.version
    assert "Traceback" not in server.output()
