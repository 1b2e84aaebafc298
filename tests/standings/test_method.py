"""What a match may do to a rating, whatever the ratings and the ties."""

from itertools import permutations
from random import Random

import pytest

from board_arcade.matches.placing import behind_stayers
from board_arcade.storage.scoring.skill import NEWCOMER, Skill, after_match

PAIRS = [[0, 2], [1, 3]]


def alone(seats):
    return [[seat] for seat in range(seats)]


EVEN_SIDES = [*map(alone, range(2, 7)), PAIRS, [[0, 3], [1, 4], [2, 5]], [[0, 2, 4], [1, 3, 5]]]
UNEVEN_SIDES = [[[0], [1, 2]], [[0, 1], [2], [3, 4, 5]]]


def any_skill(chance):
    mu = chance.choice([chance.gauss(25, 5), chance.uniform(-100, 200), 25.0125])
    return Skill(mu, chance.choice([chance.uniform(0.01, 12), NEWCOMER.sigma]))


def endings(teams, chance):
    """Places and quitters. Partners share their place on the board in half of them."""
    seats = sum(map(len, teams))
    for _ in range(120):
        worst = chance.randint(1, seats)
        on_board = [chance.randint(1, worst) for _ in range(seats)]
        for team in teams * chance.randint(0, 1):
            for seat in team:
                on_board[seat] = on_board[team[0]]
        quit_at = {seat: chance.randint(1, 3) for seat in range(seats) if chance.random() < 0.2}
        yield behind_stayers(on_board, quit_at), set(quit_at)


def at_most(one, other):
    return one.mu <= other.mu and one.rating <= other.rating


@pytest.mark.parametrize("teams", EVEN_SIDES + UNEVEN_SIDES, ids=str)
def test_quitters_and_a_sole_last_never_gain_and_a_sole_winner_never_loses(teams):
    chance = Random(1)
    for places, quitters in endings(teams, chance):
        before = [any_skill(chance) for _ in places]
        after = after_match(before, teams, places, quitters)
        for seat, place in enumerate(places):
            rivals = [places[n] for team in teams if seat not in team for n in team]
            if seat in quitters or place > max(rivals):
                assert at_most(after[seat], before[seat]), (before, places, quitters)
            elif place < min(rivals):
                assert at_most(before[seat], after[seat]), (before, places, quitters)
            assert after[seat].sigma > 0


@pytest.mark.parametrize("teams", EVEN_SIDES, ids=str)
def test_among_equals_a_better_place_never_does_worse(teams):
    chance = Random(2)
    for places, quitters in endings(teams, chance):
        after = after_match([any_skill(chance)] * len(places), teams, places, quitters)
        for one, other in permutations(range(len(places)), 2):
            if places[one] < places[other]:
                assert at_most(after[other], after[one]), (places, quitters)


@pytest.mark.parametrize("seats", range(3, 7))
def test_that_holds_for_two_equals_among_unequal_rivals(seats):
    chance = Random(3)
    for places, quitters in endings(alone(seats), chance):
        before = [any_skill(chance)] * 2 + [any_skill(chance) for _ in places[2:]]
        after = after_match(before, alone(seats), places, quitters)
        better, worse = sorted([0, 1], key=places.__getitem__)
        assert at_most(after[worse], after[better]), (before, places, quitters)


def test_two_of_four_resign_and_a_quitters_bot_wins():
    quit_at = {0: 20, 1: 10}
    places = behind_stayers([1, 2, 2, 2], quit_at)
    after = after_match([NEWCOMER] * 4, alone(4), places, quit_at)
    assert [each.rating for each in after] == [895, 895, 1070, 1070]


@pytest.mark.parametrize(
    ("teams", "places", "quitters", "ratings"),
    [
        (alone(2), [1, 1], [], [1000, 1000]),
        (alone(2), [1, 2], [], [1105, 895]),
        (alone(2), [1, 2], [0, 1], [895, 895]),
        (alone(4), [1, 2, 3, 4], [], [1105, 1035, 965, 895]),
        (alone(4), [2, 1, 2, 2], [], [965, 1105, 965, 965]),
        (alone(4), [3, 1, 2, 2], [0], [895, 1105, 1000, 1000]),
        (alone(6), [1, 2, 3, 4, 5, 6], [], [1105, 1063, 1021, 979, 937, 895]),
        (PAIRS, [1, 2, 1, 2], [], [1079, 921, 1079, 921]),
        # A partner who quit loses, although the team won.
        (PAIRS, [1, 2, 3, 2], [2], [1079, 921, 921, 921]),
    ],
)
def test_the_steps_of_newcomers(teams, places, quitters, ratings):
    after = after_match([NEWCOMER] * len(places), teams, places, quitters)
    assert (NEWCOMER.rating, [each.rating for each in after]) == (1000, ratings)


def test_a_draw_moves_two_ratings_towards_each_other():
    strong, weak = after_match([Skill(30, 4), Skill(20, 4)], alone(2), [1, 1], [])
    assert (strong.rating, weak.rating) == (1179, 821)
