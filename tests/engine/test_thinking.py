import itertools
import sys
import threading
import time

import pytest

from board_arcade import timing
from board_arcade.backgammon.game import Backgammon
from board_arcade.engine import sharing, thinking
from board_arcade.engine.thinking import thinker_for
from board_arcade.four.game import FourInARow

PATIENCE = 60


class HostsBot(FourInARow):
    def choose(self, setup, state, level):
        return setup.rules.moves(state)[0]


class HostsHint(FourInARow):
    def hint(self, setup, state):
        return None


def hard_choice(game):
    """A call of the hard bot, in a position where it searches."""
    setup = game.set_up({}, 2)
    rules, state = setup.turns, setup.turns.start(0)
    state, _ = rules.roll(state, (4, 1)) if rules.dice else rules.act(state, rules.moves(state)[0])
    return lambda: game.choose(setup, state, "hard")


@pytest.fixture
def no_time(monkeypatch):
    monkeypatch.setattr(timing, "BOT_TURN", 0.001)
    monkeypatch.setattr(timing, "BOT_LIMIT", 0.002)
    monkeypatch.setattr(thinking, "CHECK_SECONDS", 0.001)


@pytest.mark.parametrize("game", [FourInARow(), Backgammon()], ids=lambda game: game.name)
def test_built_in_bots_play_their_own_move_however_long_they_are_kept_waiting(game, no_time):
    choose = hard_choice(game)

    def on_a_busy_machine():
        time.sleep(25 * timing.BOT_LIMIT)
        return choose()

    answers = [thinker_for(game).submit(on_a_busy_machine) for _ in range(3)]
    assert [answer.result(PATIENCE) for answer in answers] == [choose()] * 3


@pytest.mark.parametrize("game", [FourInARow(), Backgammon()], ids=lambda game: game.name)
def test_a_search_gives_way_at_a_table_and_nowhere_else(game, monkeypatch):
    pauses = []
    monkeypatch.setattr(sharing, "sleep", pauses.append)
    monkeypatch.setattr(sharing, "perf_counter", itertools.count(1).__next__)
    hard_choice(game)()
    assert pauses == []
    thinker_for(game).submit(hard_choice(game)).result(PATIENCE)
    assert len(pauses) > 100


@pytest.mark.parametrize("game", [HostsBot(), HostsHint()], ids=["bot", "hint"])
def test_a_hosts_code_that_sleeps_is_given_up(game, no_time):
    woken = threading.Event()
    with pytest.raises(TimeoutError, match="The bot took more"):
        thinker_for(game).submit(woken.wait, PATIENCE).result(PATIENCE)
    woken.set()


@pytest.mark.skipif(not hasattr(time, "pthread_getcpuclockid"), reason="no clock for one thread")
def test_a_hosts_bot_is_charged_only_for_its_share_of_a_core(monkeypatch):
    readings, has_waited = itertools.count(), threading.Event()

    def a_tenth_of_a_core(clock):
        if (reading := next(readings)) == 40:
            has_waited.set()
        return reading * thinking.CHECK_SECONDS / 10

    monkeypatch.setattr(time, "clock_gettime", a_tenth_of_a_core)
    monkeypatch.setattr(thinking, "CHECK_SECONDS", 0.01)
    # The bot ends after 20 checks, which at a whole core would be twice its limit.
    monkeypatch.setattr(timing, "BOT_LIMIT", 10 * thinking.CHECK_SECONDS)
    monkeypatch.setattr(timing, "BOT_TURN", thinking.CHECK_SECONDS)
    assert thinker_for(HostsBot()).submit(has_waited.wait, PATIENCE).result(PATIENCE) is True


@pytest.mark.parametrize("game", [FourInARow(), HostsBot()], ids=["built-in", "host's"])
def test_the_switch_interval_is_left_as_the_host_set_it(game):
    usual = sys.getswitchinterval()
    assert thinker_for(game).submit(sys.getswitchinterval).result(PATIENCE) == usual
