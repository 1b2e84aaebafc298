from board_arcade import timing
from board_arcade.storage import store
from tests.support.servers import arcade_server, wait_until
from tests.support.sockets import Tab
from tests.support.staging import Guest, stage

SNAKES = "snakes-and-ladders"


def away_seats(match):
    return [seat for seat, p in enumerate(store.load(match.header.code).seated()) if p.is_away]


def test_a_bot_stands_in_for_a_closed_last_tab_until_the_return(server, sit):
    guests = [Guest("Ana"), Guest("Ben")]
    match = stage(SNAKES, guests, seats=2)
    ana, ben, spare = (sit(server, match, guest) for guest in (*guests, guests[1]))
    # Ben's spare tab goes first, so he would be away by the time that Ana is.
    spare.close()
    ben.settle()
    before = store.load(match.header.code).version
    ana.close()

    assert ben.expect(after=1)["die"]["seat"] == 0
    entries = store.entries_after(match.header.id, before)
    assert [each.data["person"] for each in entries if each.kind == "away"] == [match.seats[0]]

    ana = sit(server, match, guests[0])
    assert away_seats(match) == []
    ben.send(do="roll", after=1)
    assert ana.expect(after=2)["awaits"] == "roll"
    ana.send(do="roll", after=2)
    assert ben.expect(after=3)["die"]["seat"] == 0


def test_silent_connections_are_noticed(server, sit, tabs):
    assert timing.SILENCE + timing.SOCKET_LEASE - timing.HEARTBEAT < 45
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests, seats=2)
    ben, ana = (sit(server, match, guest) for guest in reversed(guests))
    tabs.append(passless := Tab(server, match.header.code))
    ana.is_silent = True

    assert ana.close_code() == passless.close_code() == 4408
    ben.expect(after=1)
    assert away_seats(match) == [0]
    assert any(each["type"] == "beat" for each in ben.messages)


def test_after_a_restart_on_a_bots_turn_the_bot_moves(sit):
    ana = Guest()
    match = stage(SNAKES, [ana], seats=2)
    # Slow bots, so that the first process dies before its bot can move.
    with arcade_server(bot_delay=60) as server:
        tab = sit(server, match, ana)
        tab.send(do="roll", after=0)
        tab.expect(after=1)
        server.kill()
        server.env["ARCADE_BOT_DELAY"] = "0"
        server.start()
        assert sit(server, match).settle()["after"] == 1

        sit(server, match, ana)
        wait_until(lambda: store.load(match.header.code).actions == 2)
        assert "Traceback" not in server.output()
