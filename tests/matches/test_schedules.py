"""What holds of time and absence in any schedule. Each oracle reads only the log and its times."""

from collections import Counter
from functools import cache

import pytest

from board_arcade.engine.contract.refereeing import is_forced
from board_arcade.matches import placing
from tests.support.looping import some
from tests.support.schedules import GAMES, RATED, TABLES, Schedule, table_of

SEEDS = range(3)
CLOCK, RESERVE, PUT_OFF = 30, 120, 300
# Entries give overtime to a hundredth of a second.
ROUNDING = 0.2


@cache
def schedules(kind, game):
    return [Schedule(table_of(kind, game), f"{kind} {game} {seed}").run() for seed in SEEDS]


def is_timeout(entry):
    return entry.kind == "timeout" or "timed_out" in entry.data


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", TABLES)
def test_no_bot_acts_for_a_person_who_has_time_unless_a_friend_asked(kind, game):
    for schedule in schedules(kind, game):
        timeouts, handed_over, turn_began, lost_turn = Counter(), set(), 0, None
        for match, entry in some(schedule.history()):
            number = entry.data.get("person")
            if entry.kind == "timeout":
                assert kind not in (*RATED, "room with no clock")
                assert entry.at >= turn_began + CLOCK
                assert any(not p.is_away and p.number != number for p in match.seated())
                timeouts[number], lost_turn = timeouts[number] + 1, number
            elif entry.kind == "hand_over":
                assert kind not in RATED
                assert entry.at >= match.people[number].away_since + 30
                assert match.seats_of({entry.data["by"]})
                handed_over.add(number)
            elif entry.kind == "back":
                timeouts[number] = 0
                handed_over.discard(number)
            elif entry.kind in ("roll", "move"):
                holder = match.person_in(match.position.turn)
                is_by_bot = entry.number not in schedule.tapped and not is_forced(match.offered)
                if holder and is_by_bot:
                    ran_out = lost_turn == holder.number or timeouts[holder.number] >= 2
                    assert ran_out or holder.number in handed_over
                    assert "stand_in" in entry.data
                if not (holder and holder.number == lost_turn):
                    lost_turn = None
                turn_began = entry.at
        assert schedule.replayed() == schedule.table.match


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", RATED)
def test_no_place_in_a_rated_match_depends_on_who_was_connected(kind, game):
    def story(schedule):
        match = schedule.table.match
        return match.position, match.ending, match.rated, match.departures, placing.places(match)

    for seed, schedule in enumerate(schedules(kind, game)):
        other = Schedule(table_of(kind, game), f"{kind} {game} {seed}", presence=1).run()
        assert story(other) == story(schedule)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", TABLES)
def test_only_time_in_which_the_site_was_up_is_charged(kind, game):
    for schedule in schedules(kind, game):
        turn_began, used = 0, Counter()
        for match, entry in some(schedule.history()):
            ended = [each.ended for each in schedule.outages if each.ended <= entry.at]
            waited, seat = entry.at - max(turn_began, *ended, 0), match.position.turn
            if is_timeout(entry):
                has_reserve = entry.kind == "leave" and not _is_first_clock(kind, match)
                assert waited >= CLOCK + has_reserve * (RESERVE - used[seat]) - ROUNDING
            if entry.kind in ("roll", "move", "begin"):
                assert entry.data.get("overtime", 0) <= max(0, waited - CLOCK) + ROUNDING
                used[seat] += entry.data.get("overtime", 0)
                turn_began = entry.at
            if entry.kind == "put_off":
                assert entry.data["until"] >= ended[-1] + PUT_OFF


def _is_first_clock(kind, match):
    unplayed = match.sides_yet_to_act()
    return kind == "rated public" and any(match.position.turn in side for side in unplayed)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", [*RATED, "room"])
def test_no_outage_costs_a_prompt_player_anything(kind, game):
    schedule = Schedule(table_of(kind, game), f"{kind} {game}", is_prompt=True).run()
    assert not [entry for entry in schedule.table.log if is_timeout(entry)]
    assert not any(person.overtime for person in schedule.table.match.seated())


def test_the_schedules_reach_every_kind_of_event():
    everything = [each for kind in TABLES for game in GAMES for each in schedules(kind, game)]
    entries = [entry for each in everything for entry in each.table.log]
    seen = Counter(name for entry in entries for name in (entry.kind, *entry.data))
    wanted = ("timeout", "hand_over", "back", "put_off", "timed_out", "called_off", "overtime")
    assert [name for name in (*wanted, "stand_in", "walkover") if seen[name] < 3] == []
    assert sum(bool(each.table.match.result) for each in everything) > len(everything) / 5
