"""Rooms in which a turn has days, without a database."""

import pytest

from board_arcade.matches import awaiting, clocks, commands, deadlines, placing, rematches, series
from board_arcade.matches.commands import Uptime
from board_arcade.matches.state import BOT, Ending, Stage
from tests.support.deciding import DAY, T0, Bench, seating

# Seeds for the dice.
A, B = "a" * 32, "b" * 32


def four(days=3):
    return Bench("ana", "ben", game="four", seats=2, clock=days * DAY)


def at_a_choice(*players, seats=None):
    bench = Bench(*players, game="ludo", seats=seats or len(players), clock=DAY).start()
    return bench.play_until(clocks.running)


def test_a_game_with_no_choices_is_not_offered_by_the_day():
    by_day = commands.Configure({}, 2, DAY, listed=False)
    assert Bench("ana", game="snakes").refusal("ana", by_day) == "bad_clock"
    assert Bench("ana", game="ludo").do("ana", by_day) == ["configure"]


def test_the_last_to_join_starts_it_and_both_seeds_count_though_they_never_meet():
    bench = Bench("ana", game="ludo", seats=2, clock=DAY)
    bench.do("ana", commands.Seed(A))
    bench.tick(2 * DAY)
    assert bench.join("ben") == ["join", "seat", "start"]
    bench.tick(2 * DAY + 20, "ben")
    bench.do("ben", commands.Seed(B))
    assert (bench.match.stage, bench.match.seeds) == (Stage.PLAYING, (A, B))


def test_whoever_comes_while_the_opener_is_away_does_not_take_the_room_over():
    bench = Bench("ana", "ben", game="ludo", clock=DAY)
    bench.tick(DAY, "ben")
    bench.tick(2 * DAY, "ben")
    assert bench.opener == "ana"


def test_with_nobody_there_it_rolls_and_moves_until_somebody_has_a_choice():
    bench = Bench("ana", "ben", game="ludo", seats=2, clock=DAY).start()
    while not awaiting.awaited(bench.match):
        assert deadlines.unattended_due_at(bench.match) < bench.now + 10
        bench.tick(bench.now - T0 + 10)
    assert bench.match.actions > 2
    assert len(bench.match.offered) > 1
    assert not bench.match.acted


def test_the_deadline_forfeits_whoever_is_there_and_a_visit_does_not_move_it():
    bench = four()
    bench.tick(DAY, "ben")
    bench.tick(2 * DAY, "ana")
    bench.tick(3 * DAY - 1)
    assert deadlines.unattended_due_at(bench.match) == T0 + 3 * DAY
    bench.tick(3 * DAY)
    assert (bench.match.ending, placing.winners(bench.match)) == (Ending.WON, (1,))


def test_nobody_else_can_act_for_an_absent_player():
    bench = at_a_choice("ana", "ben", seats=4)
    bench.tick(60, "ana")
    assert bench.refusal("ana", commands.HandOver(bench.number("ben")), 600) == "no_hand_over"
    assert bench.refusal("cat", commands.Join("cat", "cat")) == "seats_arranged"


def test_with_more_sides_left_a_bot_moves_the_forfeited_seat_which_stays_last():
    bench = at_a_choice("ana", "ben", "cat")
    late = bench.match.position.turn
    bench.tick(DAY)
    assert (bench.match.stage, bench.match.seats[late]) == (Stage.PLAYING, BOT)
    places = placing.places(bench.finish().match)
    assert places.pop(late) > max(places)


def test_bots_do_not_play_on_once_the_only_person_has_forfeited():
    bench = at_a_choice("ana", seats=4)
    bench.tick(DAY)
    assert bench.match.ending is Ending.ABANDONED


def test_resigning_gives_the_only_rival_the_win():
    bench = four()
    bench.do("ana", commands.Leave())
    assert placing.winners(bench.match) == (1,)


def test_seven_idle_days_do_not_end_it():
    bench = four(days=7)
    bench.tick(6 * DAY, uptime=Uptime(T0 + 6 * DAY, T0 + 6 * DAY))
    bench.tick(8 * DAY, uptime=None)
    assert bench.match.stage is Stage.PLAYING


@pytest.mark.parametrize(
    ("back_at", "lost", "due_at"),
    [(1, 0, 3), (2, 0.5, 3.5), (3.25, 0.5, 4.25), (5, 4, 7)],
    ids=["a restart", "an outage", "one across the deadline", "a long one"],
)
def test_the_time_that_the_site_lost_is_given_back(back_at, lost, due_at):
    bench = four()

    def tick(at):
        bench.tick(at, uptime=Uptime(T0 + back_at * DAY, T0 + at, lost * DAY))

    tick(max(3, back_at) * DAY - 1)
    tick(due_at * DAY - 1)
    assert not bench.match.ending
    tick(due_at * DAY)
    assert bench.match.timed_out == {0}


def test_a_rematch_invites_the_rival_who_is_away_and_the_series_goes_on():
    bench = four()
    for games in (1, 2):
        wins = [series.wins_in(bench.finish().match, seat) for seat in (0, 1)]
        bench.tick(games * DAY, "ana")
        assert rematches.is_offered(bench.match, frozenset({"ana"}))
        bench.do("ana", commands.Rematch(bench.match.header.for_new_table()))
        bench.match = bench.sequel.match
        assert [(x.person.player, x.reason) for x in awaiting.awaited(bench.match)] == [
            ("ben", "invited")
        ]
        assert bench.refusal("cat", commands.Join("cat", "cat")) == "seats_arranged"
        bench.do("ben", commands.Accept())
        assert (bench.match.stage, bench.match.position.turn) == (Stage.PLAYING, games % 2)
        assert [series.wins_in(bench.match, seat) for seat in (0, 1)] == wins


def test_there_is_no_rematch_once_the_only_rival_has_forfeited():
    bench = four()
    bench.tick(3 * DAY)
    assert not rematches.is_offered(bench.match, frozenset({"ben"}))
    assert (
        bench.refusal("ben", commands.Rematch(bench.match.header.for_new_table())) == "no_rematch"
    )


def test_a_bot_takes_the_seat_of_someone_who_cannot_be_invited():
    bench = Bench("ana", "ben", "cat", game="ludo", seats=3, clock=DAY, quick=True).start().finish()
    header = bench.match.header.for_new_table()
    bench.do("ana", commands.Rematch(header, gone=frozenset({"ben"})))
    assert seating(bench.sequel.match) == ["ana", "bot", "cat"]


def test_a_rematch_with_bots_alone_starts_at_once():
    bench = Bench("ana", game="four", seats=2, clock=DAY).start().finish()
    bench.do("ana", commands.Rematch(bench.match.header.for_new_table()))
    assert (seating(bench.sequel.match), bench.sequel.match.stage) == (["ana", "bot"], "playing")


def test_it_starts_when_anyone_but_the_opener_fills_the_last_seat():
    for filler, stage in (("ana", Stage.LOBBY), ("ben", Stage.SEEDING)):
        bench = Bench("ana", "ben", game="ludo", seats=3, clock=DAY)
        bench.join(filler, "cat", another=True)
        assert bench.match.stage is stage


def test_the_clock_counts_days_and_there_is_no_reserve():
    view = four().view("ben", at=DAY)
    assert view["clock"] == [{"until": 2 * DAY, "text": "left for ana, who then forfeits."}]
    assert view["reserves"] == []
