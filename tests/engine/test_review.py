"""The review of any game, on games small enough to work out on paper."""

import json
from io import StringIO
from itertools import count
from typing import NamedTuple

import pytest
from django.core.management import CommandError, call_command

from board_arcade.backgammon.bots.judge import BackgammonJudge
from board_arcade.backgammon.game import Backgammon
from board_arcade.backgammon.rules import BackgammonRules
from board_arcade.engine.records.reading import BadRecord
from board_arcade.engine.review import Mistake, has_review, review_of
from board_arcade.four.bots.judge import FourJudge
from board_arcade.four.game import FourInARow
from board_arcade.four.rules import FourRules
from board_arcade.games import Judge, Result, Roll, TurnRules
from board_arcade.ludo.game import Ludo
from board_arcade.ludo.rules import LudoRules
from board_arcade.snakes.game import Snakes
from board_arcade.snakes.rules import SnakesRules
from board_arcade.testing import check_game
from tests.benchmarks.review.playing import BOARDS, play
from tests.pig.game import Pig
from tests.pig.rules import PigRules
from tests.support.manual import example
from tests.support.reviewed_records import reviewed

RECORD = {"game": "snakes", "players": 2, "actions": ["roll 3"]}
CALLS = count(1)


class Bet(NamedTuple):
    turn: int = 0
    stage: str = "open"


class BetRules(TurnRules):
    """Seat 0 takes a draw, or throws two dice. After a double it may claim the win."""

    dice = 2

    def start(self, turn):
        return Bet()

    def actions(self, state):
        return ["claim", "resign"] if state.stage == "double" else ["draw", Roll(2)]

    def roll(self, state, faces):
        return Bet(0, "double" if faces[0] == faces[1] else "resign"), ()

    def act(self, state, action):
        return Bet(0, action), ()

    def result(self, state):
        places = {"claim": (1, 2), "resign": (2, 1), "draw": (1, 1)}.get(state.stage)
        return places and Result(places)


def judged(chances, noise=0.1, base=Pig, **members):
    """A game whose judge gives `chances(state)`."""
    judge = type("Own", (Judge,), {"chances": staticmethod(chances), "noise": noise})
    return type("Judged", (base,), {"judge": lambda self, setup: judge(), **members})()


def bet(noise=0):
    return judged(lambda state: [0.5, 0.5], noise, rules=lambda self, setup: BetRules(2))


def test_a_roll_is_weighed_over_every_throw_with_the_best_move_made():
    review = reviewed(bet(), ["roll 4 4", "resign"])
    assert review.chances == [[0.5, 0.5], [1, 0], [0, 1]]
    assert review.luck == pytest.approx([5 / 6, -5 / 6])
    assert review.lost == pytest.approx([1 + 1 / 3, 0])
    assert review.mistakes == [
        Mistake(1, 0, "resign", "claim", 1),
        Mistake(0, 0, "roll 4 4", "draw", pytest.approx(1 / 3)),
    ]


def test_a_draw_is_half_a_win_and_the_best_choice_costs_nothing():
    assert reviewed(bet(), ["draw"]).as_json() == {
        "chances": [[0.5, 0.5], [0.5, 0.5]],
        "luck": [0, 0],
        "lost": [0, 0],
        "mistakes": [],
        "exact": True,
    }


def test_a_cost_within_the_noise_is_lost_but_no_mistake():
    review = reviewed(bet(noise=0.34), ["roll 1 2"])
    assert review.lost == pytest.approx([1 / 3, 0])
    assert (review.mistakes, review.is_exact) == ([], False)


@pytest.fixture
def pig_apps(settings):
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.pig"]


def test_the_judge_of_the_manual_works_as_printed(pig_apps):
    printed = {"__name__": "tests.pig.judge", "__package__": "tests.pig"}
    exec(example("game-authors/review.md", "pig/judge.py"), printed)
    game = printed["ReviewedPig"]()
    check_game(game, matches=1)
    review = reviewed(game, ["roll 1", *["roll 6"] * 9, "hold", *["roll 6"] * 17, "roll 1"])
    assert review.chances[-2] == [1, 0]
    assert review.mistakes[0][:4] == (28, 0, "roll 1", "hold")


@pytest.mark.parametrize("board", ["ludo", "parchis"])
def test_each_seat_keeps_its_three_costliest_choices(board):
    setup, done = BOARDS[board], []
    plays = play(setup, "easy", 1)
    review = review_of(setup, plays[0].before, plays, done.append)
    assert done == list(range(1, len(plays) + 1))
    assert [sum(chances) for chances in review.chances] == pytest.approx([1] * (len(plays) + 1))
    costs = [mistake.cost for mistake in review.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert max(sum(each.seat == seat for each in review.mistakes) for seat in range(4)) == 3
    for mistake in review.mistakes:
        hint, _ = setup.game.hint(setup, plays[mistake.at].before)
        assert mistake.played != mistake.better == setup.turns.write(hint)


@pytest.mark.parametrize(
    ("setup", "actions"),
    [
        (Ludo().set_up({"quick": True, "teams": True, "walls": True}, 4), slice(-80, None)),
        (Ludo().set_up({"board": "parchis", "quick": True, "play_on": True}, 3), slice(None)),
        (BOARDS["backgammon"], slice(16)),
        (BOARDS["four"], slice(-14, None)),
    ],
    ids=["teams", "parchis", "backgammon", "four"],
)
def test_the_hard_bot_gives_nothing_away(setup, actions):
    plays = play(setup, "hard", 2)[actions]
    review = review_of(setup, plays[0].before, plays)
    assert (review.lost, review.mistakes) == ([0] * setup.seats, [])
    for chances in review.chances:
        own = [{chances[seat] for seat in team} for team in setup.turns.teams()]
        assert sum(chance for (chance,) in own) == pytest.approx(1)


@pytest.mark.parametrize(
    ("game", "start", "throws"),
    [
        ("ludo", {"pieces": [[-1, 3, 20, 40], [-1, 0, 9, 30]]}, [*"123456"]),
        ("backgammon", {}, [f"{a} {b}" for a in "123456" for b in "123456"]),
    ],
)
def test_luck_is_zero_on_average(game, start, throws):
    lucks = [reviewed(game, [f"roll {throw}"], **start).luck[0] for throw in throws]
    assert min(lucks) < -0.005
    assert sum(lucks) == pytest.approx(0)


def test_four_in_a_row_knows_a_win_that_was_thrown_away():
    review = reviewed("four", [f"drop {column}" for column in (1, 2, 1, 2, 1, 2, 7, 2)])
    assert review.chances[-3:] == [[1, 0], [0, 1], [0, 1]]
    assert review.mistakes[0] == Mistake(6, 0, "drop 7", "drop 1", 1)
    assert "luck" not in review.as_json()


@pytest.mark.parametrize("columns", ["414147", "1474146", "1424747"])
def test_a_missed_block_is_a_mistake_however_poor_the_chances_were(columns):
    review = reviewed("four", [f"drop {column}" for column in columns])
    (missed,) = (mistake for mistake in review.mistakes if mistake.at == len(columns) - 1)
    assert missed.better == "drop 4"
    assert missed.cost < FourJudge.noise


def test_a_backgammon_move_may_give_up_wins_for_gammons():
    pieces = [
        [2, 2, 5, 5, 5, 6, 6, 6, 7, 7, 8, 13, 13, 20, 20],
        [2, 2, 4, 4, 6, 6, 6, 6, 8, 8, 13, 13, 13, 16, 24],
    ]
    review = reviewed("backgammon", ["roll 5 5", "move 13/8 8/3 8/3 6/1"], pieces=pieces)
    assert review.chances[1][0] - review.chances[2][0] > BackgammonJudge.noise
    assert review.mistakes == []


def test_a_backgammon_move_is_the_same_however_it_is_written():
    for move in ("move 8/5 6/5", "move 6/5 8/5"):
        assert reviewed("backgammon", ["roll 3 1", move]).lost == [0, 0]
    (mistake,) = reviewed("backgammon", ["roll 3 1", "move 6/3 3/2"]).mistakes
    assert sorted(mistake.better.split()) == ["6/5", "8/5", "move"]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (Snakes, SnakesRules),
        (Ludo, LudoRules),
        (Backgammon, BackgammonRules),
        (FourInARow, FourRules),
    ],
)
def test_a_subclass_keeps_its_review_only_with_the_same_rules(game, rules):
    assert has_review(type("Renamed", (game,), {"name": "own"})().set_up({}, 2))
    changed = type("Changed", (rules,), {})
    own = type("Own", (game,), {"rules": lambda self, setup: changed(2)})()
    assert not has_review(own.set_up({}, 2))


def test_snakes_and_ladders_is_exact_for_a_host_with_more_seats():
    crowded = type("Crowded", (Snakes,), {"seat_counts": (6,)})()
    (chances,) = reviewed(crowded, players=6, pieces=[[99]] * 6).chances
    assert chances == pytest.approx([(5 / 6) ** n / 6 / (1 - (5 / 6) ** 6) for n in range(6)])


@pytest.mark.parametrize(
    "judge", [Pig.judge, "Ana", lambda self: 1, lambda self, state: state.total, lambda *_: 7]
)
def test_a_game_that_uses_the_name_for_something_else_has_no_review(judge, pig_apps):
    game = type("Older", (Pig,), {"judge": judge, "seat_counts": (2,)})()
    check_game(game, matches=1)
    with pytest.raises(BadRecord, match=r'^The game "pig" has no review\.'):
        reviewed(game)


class PairedRules(PigRules):
    def teams(self):
        return ((0, 2), (1, 3))

    def result(self, state):
        won = super().result(state)
        return won and Result((2, 1, 2, 1) if won.winners[0] % 2 else (1, 2, 1, 2))


def paired(chances):
    return judged(chances, seat_counts=(4,), rules=lambda self, setup: PairedRules(4))


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        (judged(lambda state: [0.5]), "a number from 0 to 1 for each seat"),
        (judged(lambda state: None), "a number from 0 to 1 for each seat"),
        (judged(lambda state: [50, 50]), "a number from 0 to 1 for each seat"),
        (judged(lambda state: [0.5, 0.5], noise=-1), "`noise` must be a number"),
        (judged(lambda state: [(own := 1 / next(CALLS)), 1 - own]), "and then"),
        (judged(lambda state: [0.9, 0.9]), "must add up to 1"),
        (judged(None, judge=lambda self, setup: Judge), "must return an instance"),
        (paired(lambda state: [0.1, 0.2, 0.3, 0.4]), "each partner the team's chance"),
        (judged(None, judge=lambda self, setup: Judge()), "abstract class Judge"),
    ],
)
def test_check_game_says_what_is_wrong_with_a_judge(game, complaint, pig_apps):
    with pytest.raises(AssertionError, match=complaint):
        check_game(game, matches=1)


def printed_for(path, text, **how):
    path.write_text(text, **how)
    call_command("arcade_replay", path, review=True, stdout=(out := StringIO()))
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_the_command_prints_a_line_for_each_record(tmp_path):
    path, expected = tmp_path / "match.json", reviewed("snakes", ["roll 3"]).as_json()
    indented = json.dumps(RECORD, indent=2)
    assert printed_for(path, indented, encoding="utf-8-sig", newline="\r\n") == [expected]
    assert printed_for(path, f"{json.dumps(RECORD)}\n\n" * 2) == [expected] * 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "^The record is empty"),
        ('{\n"game": "snakes",\n"players" 2}', "^The record is not valid JSON at line 3"),
        (json.dumps(RECORD | {"actions": ["roll 9"]}), r"action 1 .*index 0\)\. A die shows"),
        (json.dumps(RECORD) + "\n{}", '^Record 2: "game" is missing'),
    ],
)
def test_the_command_says_why_it_cannot_review(tmp_path, text, reason):
    with pytest.raises(CommandError, match=reason):
        printed_for(tmp_path / "match.json", text)


@pytest.mark.parametrize("options", [{"quick": True}, {"board": "parchis"}], ids=str)
def test_three_players_start_about_level(options):
    (chances,) = reviewed("ludo", players=3, **options).chances
    assert chances == pytest.approx([1 / 3] * 3, abs=0.03)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (judged(None, judge=lambda self, setup: 1 / 0), "raised ZeroDivisionError"),
        (judged(None, judge=lambda self, setup: Judge), "no instance of `Judge`"),
        (judged(lambda state: [50, 50]), "a chance from 0 to 1"),
    ],
)
def test_the_command_says_what_is_wrong_with_a_judge(game, cause):
    with pytest.raises(BadRecord, match=cause):
        reviewed(game)
