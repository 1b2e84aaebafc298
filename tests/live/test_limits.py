from board_arcade import timing
from board_arcade.live import socket_limits
from board_arcade.matches.state import TableSettings
from tests.support.staging import Guest, stage, stored

SNAKES = "snakes-and-ladders"


def turned_away(tab):
    return tab.expect("refused")["code"], tab.close_code()


def test_the_pace_allows_a_burst_and_then_a_steady_rate(clock):
    pace = socket_limits.MessageRate()
    clock.advance(1000)
    assert all(pace.allows_another() for _ in range(socket_limits.MESSAGE_BURST))
    clock.advance(1)
    assert all(pace.allows_another() for _ in range(socket_limits.MESSAGES_PER_SECOND))
    assert not pace.allows_another()


def test_a_flood_closes_only_its_own_socket(worker):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    ana, flooder = worker.enter(match, guests[0]), worker.enter(match)
    for _ in range(socket_limits.MESSAGE_BURST):
        flooder.send(do="beat")
    assert turned_away(flooder) == ("too_many_messages", 4429)
    ana.send(do="roll", after=0)
    assert ana.expect(after=1)["die"]["seat"] == 0


def test_sockets_per_player_are_limited_until_one_closes(worker):
    ana = Guest()
    match, other = (stage(SNAKES, [ana]) for _ in range(2))
    own = [worker.enter(match, ana) for _ in range(socket_limits.SOCKETS_PER_PLAYER)]
    for tab in own:
        tab.expect()
    assert turned_away(worker.enter(other, ana)) == ("too_many_sockets", 4429)
    own[0].close()
    tab = worker.enter(other, ana)
    assert tab.close_code() is None
    assert tab.messages[0]["type"] == "state"


def test_a_crowd_of_spectators_keeps_out_no_player(worker):
    ana = Guest()
    match = stage(SNAKES, [ana])
    # Having played elsewhere makes nobody less of a spectator.
    crowd = [
        worker.enter(match, Guest()),
        *(worker.enter(match) for _ in range(socket_limits.SPECTATORS_PER_TABLE - 1)),
    ]
    for tab in crowd:
        tab.expect()
    for guest in (None, Guest()):
        assert turned_away(worker.enter(match, guest)) == ("too_many_spectators", 4429)
    player = worker.enter(match, ana)
    player.expect(awaits="roll", after=0)
    player.send(do="roll", after=0)
    assert player.expect(after=1)["die"]["seat"] == 0


def test_a_client_that_guesses_the_heartbeats_word_is_dropped(worker, clock):
    ana = Guest()
    tab = worker.sit(stage(SNAKES, [ana]), ana)
    tab.is_silent = True
    for _ in range(26):
        tab.send(do="sync")
        tab.send(do="beat", word="a guess")
        clock.advance(1)
    assert tab.close_code() == 4408


def test_a_socket_that_blocks_a_push_is_dropped_and_the_rest_get_it(worker, clock):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    first, stuck, last = (worker.sit(match, guest) for guest in (guests[0], None, guests[1]))
    stuck.is_stuck = True
    first.send(do="roll", after=0)
    clock.advance(timing.SEND)
    assert first.expect(after=1)["spots"] == last.expect(after=1)["spots"]
    assert [tab.close_code() for tab in (first, stuck, last)] == [None, 4408, None]


def test_oversized_messages_do_not_put_off_the_deadline_for_a_pass(worker, clock):
    tab = worker.connect(stage(SNAKES, [Guest()]))
    for _ in range(3):
        tab.send_frame("x" * 3000)
        clock.advance(9)
    assert tab.close_code() == 4408


def test_a_client_that_ignores_its_closing_cannot_act(worker, clock):
    ana = Guest()
    match = stage(SNAKES, [ana, Guest()], table_settings=TableSettings(clock=0))
    tab = worker.sit(match, ana)
    tab.is_silent = tab.ignores_closing = True
    clock.advance(timing.SILENCE + timing.SWEEP)
    assert tab.close_code() == 4408
    tab.send(do="roll", after=0)
    clock.settle()
    assert stored(match).actions == 0


def test_joining_and_leaving_does_not_get_round_the_limit_on_spectators(worker, clock, monkeypatch):
    monkeypatch.setattr(socket_limits, "SPECTATORS_PER_TABLE", 2)
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests, start=False)
    tabs = [worker.sit(match, guest) for guest in (guests[0], None, None, guests[1])]
    tabs[-1].send(do="leave")
    clock.advance(timing.SWEEP)
    assert [tab.close_code() for tab in tabs] == [None, None, None, 4429]
