from itertools import product
from random import Random
from statistics import mean

import pytest

from board_arcade.backgammon.bots import levels
from board_arcade.backgammon.bots.features import features
from board_arcade.backgammon.bots.levels import EASY_BLUR, LEVELS, easy, hard, normal
from board_arcade.backgammon.bots.network import shipped
from board_arcade.backgammon.hints import Reason, reason_for
from board_arcade.backgammon.moves import plays
from board_arcade.backgammon.state import BAR, START, counts_of, is_race, points_of
from board_arcade.engine.contract import refereeing
from tests.support.backgammon import RULES, arranged, choices_in, held, thrown
from tests.support.looping import some

OPENING = points_of(START)
POSITIONS = choices_in(2)


def equity(board):
    return shipped().outlook(board).equity


def after(state, move):
    played = RULES.act(state, RULES.read(state, move) if isinstance(move, str) else move)[0]
    return played.counts[state.turn], played.counts[1 - state.turn]


def wins(challenger, rival, games):
    total = 0
    for number in range(games):
        seat, chance, state = number % 2, Random(number), RULES.start(0)
        while not (result := RULES.result(state)):
            player = challenger if state.turn == seat else rival
            action = player(state) if state.dice else RULES.actions(state)[0]
            state = refereeing.play_by_chance(RULES, state, action, chance).after
        total += seat in result.winners
    return total


@pytest.mark.parametrize("level", LEVELS)
def test_choices_are_legal_and_repeatable(level):
    for state in some(POSITIONS[::12]):
        move = LEVELS[level](state)
        assert move in RULES.moves(state)
        assert LEVELS[level](state) == move


def test_easy_beats_random_play():
    chance = Random(1)
    assert wins(easy, lambda state: chance.choice(RULES.moves(state)), games=6) == 6


def test_normal_gives_away_less_than_easy_and_easy_never_too_much():
    losses = {easy: [], normal: []}
    for state in (state for state in POSITIONS if not is_race(*state.counts)):
        boards = plays((state.mine, state.theirs), state.dice)
        if any(board[1] != state.theirs for board in boards):
            assert after(state, easy(state))[1][BAR] > state.theirs[BAR]
            continue
        best = max(map(equity, boards))
        for level, lost in losses.items():
            lost.append(best - equity(after(state, level(state))))
    assert 0 < 2 * mean(losses[normal]) < mean(losses[easy])
    assert max(losses[easy]) <= EASY_BLUR


@pytest.mark.parametrize(
    ("faces", "move"),
    [((3, 1), "move 8/5 6/5"), ((4, 2), "move 8/4 6/4"), ((6, 1), "move 13/7 8/7")],
)
def test_hard_has_learned_the_opening_points(faces, move):
    state = thrown(OPENING, OPENING, *faces)
    assert after(state, hard(state)) == after(state, move)


def test_the_network_knows_a_gammon_from_a_plain_win():
    nearly_off = counts_of([0] * 12 + [2, 1, 1])
    assert equity((nearly_off, counts_of([0] + [4, 5] * 7))) == pytest.approx(1, abs=0.1)
    assert equity((nearly_off, counts_of([6, 8, 13] * 5))) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("mine", "theirs", "faces", "move"),
    [
        ([2, 1], [25], (2, 1), "move 2/off 1/off"),
        ([6, 6, 4, 3], [6] * 15, (4, 3), "move 4/off 3/off"),
        ([11, 9, *[6] * 13], [1], (5, 3), "move 11/6 9/6"),
        ([22, 8, 7, *[6] * 12], [1], (3, 1), "move 22/19 19/18"),
    ],
    ids=["wins", "bears off", "comes home", "saves the backgammon"],
)
def test_every_level_ends_a_game_sensibly(level, mine, theirs, faces, move):
    state = thrown(mine, theirs, *faces)
    assert after(state, LEVELS[level](state)) == after(state, move)


class Counting:
    """Judges all boards alike, so that every candidate is close."""

    judged = 0

    def __call__(self, board):
        self.judged += 1
        return 0


@pytest.mark.parametrize(("budget", "looks_ahead"), [(500, False), (1000, True)])
def test_looking_ahead_keeps_to_its_budget(budget, looks_ahead, monkeypatch):
    monkeypatch.setattr(levels, "BUDGET", budget)
    boards, judge = list(plays((START, START), (2, 1))), Counting()
    monkeypatch.setattr(levels, "worth_for", lambda *_: judge)
    levels.best_after_replies(RULES.start(0), boards)
    assert judge.judged <= len(boards) + budget
    assert (judge.judged > len(boards)) == looks_ahead


def test_looking_ahead_sees_the_rivals_hits(monkeypatch):
    monkeypatch.setattr(levels, "worth_for", lambda *_: lambda board: board[1][BAR])
    exposed, safe = arranged([5, 4], [24]).counts, arranged([4, 4], [24]).counts
    assert levels.best_after_replies(RULES.start(0), [exposed, safe]) == safe


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ([7], [24]),
        ([13], [24, 22]),
        ([9, 7, 7, 4, 4], [24]),
        ([8, 3, 5, 5], [25, 21, 2]),
        ([8, 3, 5, 5], [25, 25, 19]),
        ([2], [13]),
    ],
)
def test_the_count_of_shots_agrees_with_the_rules(mine, theirs):
    board = arranged(mine, theirs).counts
    shots = 0
    for faces in product(range(1, 7), repeat=2):
        state = thrown(theirs, mine, *faces)
        shots += any(after(state, move)[1][BAR] for move in RULES.moves(state))
    assert features(board)[-6] == shots


REASONS = [
    (Reason.ONLY_MOVE, [20], [1], (2, 1), "20/18 18/17"),
    (Reason.WINS, [2, 1], [1], (2, 1), "2/0 1/0"),
    (Reason.HITS_TWO, [20], [6, 8], (2, 1), "20/19 19/17"),
    (Reason.HITS, [20], [6], (2, 1), "20/19 19/17"),
    (Reason.BEARS_OFF, [6, 2, 1], [1], (2, 1), "2/0 6/5"),
    (Reason.BREAKS_CONTACT, [14, 6], [12] * 5, (2, 1), "14/12 12/11"),
    (Reason.BRINGS_HOME, [12, 8], [1], (2, 1), "8/6 12/11"),
    (Reason.RACES, [12, 8], [1], (2, 1), "12/10 10/9"),
    (Reason.PRIME, [4, 5, 6] * 2 + [13, 8], [24], (6, 1), "13/7 8/7"),
    (Reason.ANCHOR, [24, 23, 8], OPENING, (4, 3), "24/20 23/20"),
    (Reason.HOME_POINT, OPENING, OPENING, (3, 1), "8/5 6/5"),
    (Reason.POINT, OPENING, OPENING, (6, 1), "13/7 8/7"),
    (Reason.ESCAPES, OPENING, OPENING, (6, 5), "24/18 18/13"),
    (Reason.TIDIES, [9, 6, 6, 13, 13], [24], (2, 1), "9/7 7/6"),
    (Reason.ENTERS, [25, 13, 13], held(19), (2, 1), "25/23 13/12"),
    (Reason.STAYS_SAFE, OPENING, OPENING, (5, 2), "13/8 8/6"),
    (Reason.SPLITS, OPENING, OPENING, (2, 1), "24/23 13/11"),
    (Reason.BUILDS, OPENING, OPENING, (4, 3), "13/9 13/10"),
    (Reason.ADVANCES, OPENING, OPENING, (2, 1), "6/4 6/5"),
]


@pytest.mark.parametrize(("reason", "mine", "theirs", "faces", "steps"), REASONS)
def test_a_hint_gives_a_true_reason(reason, mine, theirs, faces, steps):
    state = thrown(mine, theirs, *faces)
    assert reason_for(RULES, state, RULES.read(state, f"move {steps}")) == reason
    assert reason.label.endswith(".")


def test_every_reason_has_a_case():
    assert [case[0] for case in REASONS] == list(Reason)
