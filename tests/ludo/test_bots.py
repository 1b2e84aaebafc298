import io
import json
import re
from random import Random

import pytest
from django.core.management import CommandError, call_command

from board_arcade.engine.bot_trials import Score, players_for, tournament
from board_arcade.engine.records.replaying import trace
from board_arcade.engine.registry import installed_games
from board_arcade.ludo.hints import Reason, reason_for
from tests.support.looping import some

LUDO = installed_games()["ludo"]
LEVELS = ["easy", "normal", "hard"]
PARCHIS = {"board": "parchis"}
TEAMS = {"teams": True}
WALLS = {"walls": True}
QUICK = {"quick": True}


def full(pieces):
    """Pieces that are not listed are in the yard."""
    return [[*own, *[-1] * (4 - len(own))] for own in pieces]


def rolled(options, pieces, face):
    setup = LUDO.set_up(options, len(pieces))
    return setup, setup.rules.play_roll(setup.rules.start(0, full(pieces)), face)[0]


def choices_in_a_game(setup):
    chance, state = Random(1), setup.rules.start()
    while not state.winners:
        if not state.moves:
            state, _ = setup.rules.play_roll(state, chance.randint(1, 6))
            continue
        yield state
        state, _ = setup.rules.play_move(state, chance.choice(state.moves))


@pytest.mark.parametrize("board", ["ludo", "parchis"])
@pytest.mark.parametrize(
    ("stronger", "weaker", "games"),
    [("hard", "normal", 240), ("normal", "easy", 48), ("priority", "easy", 80)],
)
def test_the_order_of_the_levels(board, stronger, weaker, games):
    setup = LUDO.set_up({"board": board}, 4)
    players = players_for(setup)
    *_, score = tournament(setup, players[stronger], players[weaker], games, seed=7)
    assert score.wins > games / 4


@pytest.mark.parametrize("rule", ["enter_on_one", "three_tries", "head_start", "play_on"])
def test_normal_stays_above_easy_under_each_house_rule(rule):
    """Telling hard from normal takes thousands of games.

    docs/contributors/built-in-games.md has those figures.
    """
    setup = LUDO.set_up({rule: True}, 4)
    players = players_for(setup)
    *_, score = tournament(setup, players["normal"], players["easy"], 24, seed=7)
    assert score.wins > 24 / 4


@pytest.mark.parametrize("options", [{}, WALLS, QUICK, PARCHIS, PARCHIS | QUICK], ids=str)
@pytest.mark.parametrize(
    ("seats", "teams"), [(2, False), (3, False), (4, False), (4, True), (5, False), (6, True)]
)
def test_choices_are_legal_and_repeatable_and_hints_follow_the_hard_bot(options, seats, teams):
    setup = LUDO.set_up({**options, "teams": teams}, seats)
    choices = [each for each in choices_in_a_game(setup) if len(each.moves) > 1]
    for state in some(choices[:: 5 if seats > 4 else 1]):
        chosen = [LUDO.choose(setup, state, level) for level in LEVELS]
        assert set(chosen) <= set(state.moves)
        assert LUDO.choose(setup, state, "normal") == chosen[1]
        assert LUDO.hint(setup, state)[0] == chosen[2]


PLAIN_TO_ALL = {
    "captures": ({}, [[2, 3], [], [32], []], 4, 2),
    "captures on the Parchís board": (PARCHIS, [[2, 26], [], [62], []], 2, 26),
    "wins a quick game": (QUICK, [[56, 53, 27], [], [4], []], 3, 53),
    "wins for the partner": (TEAMS | QUICK, [[56, 56, -2, -2], [], [56, 54, 9], []], 2, 54),
}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("case", PLAIN_TO_ALL)
def test_every_level_takes_the_obvious_move(case, level):
    *position, origin = PLAIN_TO_ALL[case]
    setup, state = rolled(*position)
    assert len(state.moves) > 1
    assert LUDO.choose(setup, state, level).origin == origin


FOR_THE_HARD_BOT = {
    "runs from three rivals": ({}, [[5, 45], [30, 28], [15], []], 2, 45),
    "takes shelter with two seats": ({}, [[3, 44], [15, 16]], 3, 44),
    "takes the lane with three seats": ({}, [[3, 49], [33], []], 4, 49),
    "builds a wall before rivals": (WALLS, [[27, 30, 2], [12, 11, 10], [], []], 3, 27),
    "keeps a blockade": (PARCHIS, [[32, 32, 2], [13, 11, 10], [], []], 3, 2),
    "wins by a count": (PARCHIS | QUICK, [[71, 51, 1, 30], [], [37], []], 2, 1),
    "captures for the partner": (TEAMS, [[15, 30], [4], [45], []], 2, 15),
}


@pytest.mark.parametrize("case", FOR_THE_HARD_BOT)
def test_the_hard_bot_understands(case):
    *position, origin = FOR_THE_HARD_BOT[case]
    setup, state = rolled(*position)
    assert len(state.moves) > 1
    assert LUDO.choose(setup, state, "hard").origin == origin


# Options, pieces, the roll and the step moved from.
REASONS = {
    Reason.ONLY_MOVE: ({}, [[3], []], 2, 3),
    Reason.WINS: (QUICK, [[56, 54, 3], []], 2, 54),
    Reason.CAPTURES_FOR_PARTNER: (TEAMS, [[15, 30], [4], [45], []], 2, 15),
    Reason.CAPTURES: ({}, [[15, 30], [4], [45], []], 2, 15),
    Reason.HOME: ({}, [[54, 3], []], 2, 54),
    Reason.LANE: ({}, [[50, 3], []], 2, 50),
    Reason.ENTERS: ({}, [[3], []], 6, -1),
    Reason.ESCAPES: ({}, [[31, 3], [0]], 2, 31),
    Reason.BLOCKADE: (PARCHIS, [[1, 3], []], 2, 1),
    Reason.WALL: (WALLS, [[1, 3], []], 2, 1),
    Reason.PAIR: ({}, [[1, 3], []], 2, 1),
    Reason.SAFE_SQUARE: ({}, [[6, 3], []], 2, 6),
    Reason.SHIELDS_PARTNER: (TEAMS | PARCHIS, [[23, 3], [5], [60], []], 3, 23),
    Reason.CHASES: ({}, [[22, 3], [4]], 2, 22),
    Reason.KEEPS_BLOCKADE: (PARCHIS, [[20, 20, 3], []], 2, 3),
    Reason.KEEPS_PAIR: ({}, [[20, 20, 3], []], 2, 3),
    Reason.AVOIDS_DANGER: ({}, [[25, 3], [0]], 2, 3),
    Reason.KEEPS_SHELTER: ({}, [[8, 3], []], 2, 3),
    Reason.MOVES_PARTNER: (TEAMS, [[56] * 4, [], [3, 9], []], 2, 3),
    Reason.LEADER: ({}, [[3, 9], []], 2, 9),
    Reason.ADVANCES: ({}, [[3, 9], []], 2, 3),
}


def test_finishing_after_the_winner_is_not_called_a_win():
    setup, state = rolled(QUICK | {"play_on": True}, [[56, 54], [56, 54, 3], []], 2)
    state, _ = setup.rules.play_move(state, setup.turns.read(state, "move 54"))
    state, _ = setup.rules.play_roll(state, 2)
    assert [LUDO.choose(setup, state, level).origin for level in LEVELS] == [54] * 3
    assert LUDO.hint(setup, state)[1] == "It finishes your race, and takes the next place."


@pytest.mark.parametrize("reason", [each for each in Reason if each is not Reason.TAKES_PLACE])
def test_each_reason_has_a_position_and_a_sentence(reason):
    *position, origin = REASONS[reason]
    setup, state = rolled(*position)
    move = next(move for move in state.moves if move.origin == origin)
    assert reason_for(setup.rules, state, move) is reason
    assert reason.label.endswith(".")


@pytest.mark.parametrize(
    ("position", "untrue"),
    [
        (({}, [[28, 3], [0]], 2), Reason.ESCAPES),  # The rival still reaches it.
        ((WALLS, [[6, 8], []], 2), Reason.WALL),  # A safe square has no wall.
        (({}, [[26, 3], [8]], 2), Reason.CHASES),  # The rival is on a safe square.
        ((PARCHIS, [[32, 3], [0]], 2), Reason.SAFE_SQUARE),  # An entering rival captures there.
    ],
)
def test_a_reason_that_only_seems_true_is_not_given(position, untrue):
    setup, state = rolled(*position)
    assert reason_for(setup.rules, state, state.moves[0]) is not untrue


def test_a_hint_is_the_move_with_its_sentence():
    setup, state = rolled({}, [[2, 30], [], [8], []], 3)
    move, sentence = LUDO.hint(setup, state)
    assert sentence == reason_for(setup.rules, state, move).label
    assert type(sentence) is str


def test_a_trace_asks_the_level_that_it_names():
    setup, differed = LUDO.set_up({}, 4), False
    for state in list(choices_in_a_game(setup))[:120]:
        move = state.moves[-1]
        face = move.target - move.origin if move.origin >= 0 else 6
        start = {"turn": state.turn, "pieces": state.pieces}
        fresh, _ = setup.rules.play_roll(setup.rules.start(**start), face)
        answers = set()
        for level in LEVELS:
            actions = [f"roll {face}", f"bot {level}"]
            record = {"game": "ludo", "players": 4, "start": start, "actions": actions}
            action = trace(json.dumps(record))["steps"][-1]["action"]
            assert action == f"move {LUDO.choose(setup, fresh, level).origin}"
            answers.add(action)
        differed |= len(answers) > 1
    assert differed


def run(*arguments):
    out, progress = io.StringIO(), io.StringIO()
    call_command("arcade_tournament", *arguments, stdout=out, stderr=progress)
    return out.getvalue(), progress.getvalue()


def test_the_tournament_command_reports_progress_rates_and_times():
    arguments = ["hard:random", "--games=20", "--option=board=parchis", "--option=teams"]
    out, progress = run(*arguments)
    assert "hard against random: 10 of 20 games" in progress
    assert "An even share of the wins is 50.0%." in out
    found = re.search(
        r"won (.+)% of 20 games \(95%: (.+)% to (.+)%\).*mean .+ ms, worst .+ ms", out
    )
    rate, low, high = map(float, found.groups())
    assert 50 < low < rate <= high
    assert run(*arguments)[0].split(";")[0] == out.split(";")[0]


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("hard", "BOT:RIVALS"),
        ("hard:expert", "easy, normal, hard, random, priority, evaluator"),
        ("--games=0", "at least 1"),
        ("--game=snakes", "levels of bot are: ludo"),
        ("--players=7", "2 to 6 players"),
        ("--option=fast", "no option"),
    ],
)
def test_the_tournament_command_explains_a_mistake(argument, message):
    with pytest.raises(CommandError, match=message):
        run(argument)


def test_the_interval_is_wilsons():
    assert Score(games=100, wins=50).interval() == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Score(games=10, wins=0).interval() == pytest.approx((0, 0.2775), abs=1e-4)
