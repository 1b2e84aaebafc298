"""What waits for nobody is committed early, and players see it just when they otherwise would."""

import pytest

from board_arcade import timing
from board_arcade.engine.contract.refereeing import is_forced
from board_arcade.engine.thinking import chooses_quickly
from board_arcade.four.game import FourInARow
from board_arcade.ludo.game import Ludo
from board_arcade.matches import clocks, commands, deadlines, placing
from board_arcade.matches.decide import Decision, decide, play_ahead
from board_arcade.matches.decide.ahead import LONGEST_RUN
from board_arcade.matches.entries import Entry, apply
from board_arcade.matches.state import BOT, Stage, TableSettings
from board_arcade.snakes.rules import SnakesRules
from board_arcade.storage import log, reading, store
from tests.support.deciding import T0, Bench
from tests.support.staging import Guest, after_next_roll, awaits_roll, stage, stored
from tests.support.visiting import client_of, path_of, post_json

SNAKES = "snakes-and-ladders"


@pytest.fixture
def worker(new_worker, settings):
    settings.BOARD_ARCADE = {**settings.BOARD_ARCADE, "BOT_DELAY": 0.8}
    return new_worker()


def passes_the_turn(seat):
    return lambda match: awaits_roll(match, seat) and after_next_roll(match).turn != seat


def roll(tab):
    """The states that follow, with no time passing."""
    after = tab.settle()["after"]
    seen = len(tab.messages)
    tab.send(do="roll", after=after)
    tab.clock.settle()
    return tab.messages[seen:]


@pytest.mark.parametrize("slug", [SNAKES, "ludo", "parchis", "backgammon"])
def test_every_action_is_shown_when_a_timer_would_have_played_it(worker, slug):
    ana = Guest()
    match = stage(slug, [ana])
    tab, clock = worker.sit(match, ana), worker.clock
    shown_at, hear = {match.actions: clock.time()}, tab.hear

    def note(message):
        """As the browser's pacer does."""
        plays = message.get("plays", [])
        for after, play in enumerate(plays, message.get("after", 0) - len(plays) + 1):
            due = shown_at[after - 1] + play["pause"] if "pause" in play else 0
            shown_at[after] = max(clock.time(), due)
        if plays:
            ends_at = clock.time() + message.get("wait", 0)
            assert shown_at[message["after"]] == pytest.approx(ends_at, abs=0.011, rel=0)
        hear(message)

    tab.hear = note
    while (match := stored(match)).actions < 40:
        clock.advance(1.5)
        if not clocks.plays_itself(match) and match.waiting_since < clock.time():
            action = match.offered[0]
            move = {"action": match.setup.turns.write(action)} if len(match.offered) > 1 else {}
            tab.send(do="move" if move else "roll", after=match.actions, **move)
            clock.settle()
    states = reading.history(match.header.code)
    due = {x.actions + 1: deadlines.automatic_at(x) for x in states if x.actions < match.actions}
    due = {after: moment for after, moment in due.items() if moment}
    assert len(due) > 10
    assert {after: shown_at[after] for after in due} == pytest.approx(due, abs=0.011, rel=0)


def test_a_roll_and_three_bots_turns_are_one_commit(worker, monkeypatch):
    ana, commits, append = Guest(), [], store.append
    match = stage("ludo", [ana], until=lambda m: m.actions > 80 and passes_the_turn(0)(m))
    tab = worker.sit(match, ana)
    monkeypatch.setattr(store, "append", lambda *a, **k: commits.append(1) or append(*a, **k))
    states = roll(tab)
    assert {state["log"][-1]["seat"] for state in states} == {0, 1, 2, 3}
    assert (len(commits), states[-1]["after"]) == (1, stored(match).actions)


def test_a_run_is_one_message_with_its_plays_and_no_whole_board(worker):
    ana = Guest()
    tab, heard = worker.sit(stage(SNAKES, [ana]), ana), []
    tab.hear = heard.append
    tab.send(do="roll", after=0)
    worker.clock.settle()
    (message,) = heard
    assert [play["seat"] for play in message["plays"]] == [0, 1, 2, 3]
    assert ["pause" in play for play in message["plays"]] == [False, True, True, True]
    assert {"spots", "log", "names", "positions"}.isdisjoint(message)


def test_no_entry_is_stamped_in_the_future(worker):
    ana = Guest()
    match = stage(SNAKES, [ana])
    last = roll(worker.sit(match, ana))[-1]
    now = worker.clock.time()
    assert {entry.at for entry in log.entries_after(match.header.id, match.version)} == {now}
    assert stored(match).waiting_since == pytest.approx(now + last["wait"], abs=0.01, rel=0)


def test_entries_that_an_older_version_marked_early_still_replay():
    match = Bench("Ana", solo=True).start().match
    early = Entry(match.version + 1, "roll", {"face": 3, "early": True}, T0 + 0.8)
    replayed = apply(match, early)
    assert (replayed.actions, replayed.waiting_since) == (1, T0 + 0.8)


def test_a_bot_that_needs_a_thread_thinks_before_its_move_is_due(worker, monkeypatch):
    choose = Ludo.choose
    monkeypatch.setattr(Ludo, "choose", lambda *args: choose(*args))
    assert not chooses_quickly(Ludo())
    ana = Guest()
    match = stage("ludo", [ana], until=lambda m: m.actions > 80 and passes_the_turn(0)(m))
    states = roll(worker.sit(match, ana))
    before = reading.history(match.header.code)[match.version : -1]
    assert any(len(each.offered) > 1 for each in before)
    assert (states[-1]["turn"], states[-1]["awaits"]) == (0, "roll")


def room_with_bots(ana, bo):
    """Bo's roll is followed by two bots' turns, and then it is Ana's."""
    return stage(SNAKES, [ana, bo], until=passes_the_turn(1), table_settings=TableSettings(15))


def test_the_clock_starts_when_the_turn_is_shown(worker, new_worker):
    ana, bo = Guest(), Guest()
    match = room_with_bots(ana, bo)
    elsewhere = new_worker().sit(match, ana)
    last = roll(worker.sit(match, bo))[-1]
    assert (last["turn"], last["clock"][0]["until"]) == (0, pytest.approx(last["wait"] + 15))
    elsewhere.send(do="sync")
    assert elsewhere.expect(after=last["after"])["wait"] == last["wait"] >= 1.6

    worker.clock.advance(last["wait"] + 14.9)
    assert stored(match).actions == last["after"]
    worker.clock.advance(0.2)
    assert stored(match).people[match.seats[0]].timeouts == 1


def test_whoever_arrives_meanwhile_sees_the_present(worker, new_worker):
    ana, bo = Guest(), Guest()
    match = room_with_bots(ana, bo)
    last = roll(worker.sit(match, bo))[-1]
    worker.clock.advance(1)
    wanted = (last["after"], "roll", pytest.approx(last["wait"] - 1 + 15, abs=0.02))

    client = client_of(ana)
    page = client.get(path_of(match)).context["table"]
    assert page["can_roll"]
    assert "Your turn" in client.get("/").text
    polled = post_json(client, match, do="poll").json()["update"]
    for state in (page["view"], polled, new_worker().sit(match, ana).messages[0]):
        assert (state["after"], state["awaits"], state["clock"][0]["until"]) == wanted


def test_a_change_of_pace_applies_to_what_is_left_of_the_run(worker):
    ana, bo = Guest("Ana"), Guest("Bo")
    match = room_with_bots(ana, bo)
    opener, last = worker.sit(match, ana), roll(worker.sit(match, bo))[-1]
    opener.send(do="rename", person=match.seats[0], name="Eva")
    assert opener.settle()["wait"] == last["wait"]
    opener.send(do="pace", pace="fast")
    hurried = opener.settle()
    assert hurried["wait"] == pytest.approx(0.4 * last["wait"], abs=0.02)
    assert hurried["clock"][0]["until"] == pytest.approx(hurried["wait"] + 15)
    assert reading.history(match.header.code)[-1].waiting_since == stored(match).waiting_since


def test_a_stand_in_never_plays_ahead_so_its_player_can_return(worker):
    ana, bo = Guest(), Guest()
    match = room_with_bots(ana, bo)
    tab = worker.sit(match, bo)
    worker.clock.advance(timing.GRACE + timing.HAND_OVER + timing.SWEEP)
    tab.send(do="hand_over", person=match.seats[0])
    last = roll(tab)[-1]
    assert (last["turn"], last["awaits"]) == (0, None)

    worker.clock.advance(0.5)
    back = worker.sit(match, ana).messages[-1]
    assert (back["after"], back["awaits"]) == (last["after"], "roll")
    assert back["clock"][0]["until"] == pytest.approx(last["wait"] - 0.5 + 15, abs=0.02)


def after_a_roll(match, guest):
    return decide(match, commands.Roll(match.actions), guest.players, match.updated_at).match


def ahead_of(match, now):
    return play_ahead(Decision(match, ()), None, now)


def test_a_seat_that_someone_may_get_is_not_played_ahead(worker):
    ana, bo, cy = Guest(), Guest(), Guest()
    match = after_a_roll(room_with_bots(ana, bo), bo)
    now = match.updated_at
    assert ahead_of(match, now).entries
    assert not ahead_of(match._replace(kept_for=("", "", cy.player, "")), now).entries
    asked = decide(match, commands.Join(cy.player, ""), cy.players, now).match
    assert not ahead_of(asked, now).entries


def test_a_persons_forced_move_rides_along(worker):
    ana, bo = Guest(), Guest()
    match = stage(
        "ludo", [ana, bo], until=lambda m: awaits_roll(m) and is_forced(after_next_roll(m).moves)
    )
    rolled, moved, *_ = roll(worker.sit(match, ana))
    assert rolled["status"] == "There is nothing to choose, so the turn plays itself."
    assert (rolled["pause"], moved["pause"], bool(moved["motions"])) == (0, 0.8, True)


def test_the_end_waits_for_its_moment(worker):
    def a_bot_is_about_to_win(match):
        if not passes_the_turn(0)(match):
            return False
        return bool(after_next_roll(after_a_roll(match, ana)).winners)

    ana = Guest()
    match = stage(SNAKES, [ana], seats=2, until=a_bot_is_about_to_win)
    assert len(roll(worker.sit(match, ana))) == 1
    assert stored(match).stage is Stage.PLAYING
    worker.clock.advance(deadlines.automatic_at(stored(match)) - worker.clock.time() + 0.02)
    assert placing.winners(stored(match)) == (1,)


def test_a_slow_bot_whose_move_wins_thinks_again_only_when_that_is_due(worker, monkeypatch):
    def can_win(match):
        results = (match.setup.turns.act(match.position, move)[0] for move in match.offered)
        return match.position.turn == 1 and any(map(match.setup.turns.result, results))

    ana, thoughts, choose = Guest(), [], FourInARow.choose
    match = stage("four-in-a-row", [ana], until=can_win, table_settings=TableSettings(level="hard"))

    def counting(*args):
        thoughts.append(1)
        # Without this a table that asked again and again would never be idle.
        return choose(*args) if len(thoughts) < 5 else match.offered[-1]

    monkeypatch.setattr(FourInARow, "choose", counting)
    worker.sit(match, ana)
    worker.clock.advance(5)
    assert (placing.winners(stored(match)), len(thoughts)) == ((1,), 2)


def test_a_run_is_short_and_near(worker, settings):
    ana = Guest()
    match = stage(SNAKES, [ana])
    alone = match._replace(seats=(BOT,) * 4, people={}, opener=None)
    now = match.updated_at
    assert now + 5 < ahead_of(alone, now).match.waiting_since <= now + timing.LOOK_AHEAD
    settings.BOARD_ARCADE = {**settings.BOARD_ARCADE, "BOT_DELAY": 0}
    assert len(ahead_of(alone, now).entries) == LONGEST_RUN


def test_a_fault_in_a_bots_turn_does_not_cost_the_player_theirs(worker, monkeypatch, logged_faults):
    ana, play_roll = Guest(), SnakesRules.play_roll
    match = stage(SNAKES, [ana], until=passes_the_turn(0))
    monkeypatch.setattr(
        SnakesRules, "play_roll", lambda r, s, f: 1 / 0 if s.turn else play_roll(r, s, f)
    )
    assert [state["after"] for state in roll(worker.sit(match, ana))] == [match.actions + 1]
    assert logged_faults() == [ZeroDivisionError]
