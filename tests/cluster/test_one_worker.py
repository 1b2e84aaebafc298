"""What only a real server can show of one worker's sockets. tests/live has their logic."""

import json
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from board_arcade.players.passes import Pass
from board_arcade.storage.models import Lease
from tests.support.servers import wait_until
from tests.support.sockets import open_socket, request
from tests.support.staging import Guest, stage, stored
from tests.support.timing import PATIENT, set_times

pytestmark = [pytest.mark.smoke, pytest.mark.xdist_group("worker")]

SNAKES = "snakes-and-ladders"


@pytest.mark.parametrize("path", ["/", "/ws/chat/", "/tables/AAAAAAAAAA/"])
def test_an_unrouted_socket_is_turned_away_without_an_error(worker, path):
    with pytest.raises(InvalidStatus) as caught, open_socket(worker, path):
        pass
    assert caught.value.response.status_code == 403


def test_a_huge_message_closes_the_socket(worker, sit):
    tab = sit(worker, stage(SNAKES, [Guest()]))
    tab.send(do="sync", padding="x" * 17_000)
    assert tab.close_code() in (1009, 1006)


def test_a_client_that_sends_but_never_reads_is_dropped(worker, sit):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests, seats=2)
    lease = Lease.objects.filter(player=guests[0].player)
    set_times(worker, **PATIENT)
    with open_socket(worker, f"/tables/{match.header.code}/arcade-socket/") as deaf:
        deaf.send(json.dumps({"pass": Pass(match.header.code, guests[0].players, "en").sign()}))
        # With nobody receiving, the library stops reading once a few messages have queued.
        for _ in range(40):
            deaf.send('{"do": "sync"}')
        wait_until(lease.exists)
        set_times(worker, SILENCE=1)

        def is_cut_off():
            with suppress(ConnectionClosed):
                deaf.send('{"do": "beat", "word": "a guess"}')
            return lease.filter(until__lte=time.time()).exists()

        wait_until(is_cut_off)
        # Ben comes only now, so that he never has to answer in time.
        set_times(worker, **PATIENT)
        ben = sit(worker, match, guests[1])
        set_times(worker, GRACE=0)
        assert ben.expect(no_clock="Teal is away, and the turn waits.")["after"] == 0
        assert stored(match).seated()[0].is_away


def test_a_foreign_page_gets_nothing_for_a_players_cookies(worker):
    ana = Guest()
    match = stage(SNAKES, [ana])
    path, origin = f"/tables/{match.header.code}/", "https://foreign.test"
    url = f"ws://127.0.0.1:{worker.port}{path}arcade-socket/"
    cookie = {"Cookie": "{name}={value}".format(**ana.cookie)}
    strangers_pass = Pass(match.header.code, frozenset(), "en").sign()
    with connect(url, origin=origin, additional_headers=cookie, proxy=None) as socket:
        socket.send(json.dumps({"pass": strangers_pass}))
        socket.send('{"do": "roll", "after": 0}')
        while (answer := json.loads(socket.recv(60)))["type"] != "refused":
            pass
    assert answer["code"] == "not_seated"

    # Nor may it read the player's own pass, or post a form.
    page = request(worker, f"{path}part/", ana, {"Origin": origin})
    assert "Access-Control-Allow-Origin" not in page.headers
    assert request(worker, f"{path}act/", ana, {"Origin": origin}, do="roll", after=0).status == 403
    assert stored(match).actions == 0


def test_after_a_restart_on_a_bots_turn_the_bot_moves(worker, sit):
    ana = Guest()
    match = stage(SNAKES, [ana], seats=2)
    # The first process dies before its bot can move. The second has forgotten this delay.
    set_times(worker, BOT_DELAY=3600)
    tab = sit(worker, match, ana)
    tab.send(do="roll", after=0)
    tab.expect(after=1)
    worker.kill()
    worker.start()
    assert sit(worker, match).settle()["after"] == 1

    sit(worker, match, ana)
    wait_until(lambda: stored(match).actions == 2)
