"""The .mat download, which GNU Backgammon must read as the same match."""

import re
from random import Random

import pytest

from board_arcade.backgammon.game import Backgammon
from board_arcade.backgammon.stakes import Cube
from board_arcade.engine.contract import refereeing
from tests.support import gnubg_program
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import client_of, path_of

ENTRY = re.compile(r"\d\d:|Doubles => \d+|Takes|Drops|Beavers")
needs_gnubg = pytest.mark.skipif(not gnubg_program.PROGRAM, reason="It needs gnubg.")


def random_match(setup, seed):
    """Doubles are rare enough that most games are played out."""
    rules, chance, plays = setup.rules, Random(seed), []
    state = rules.start(0)
    while not rules.result(state):
        actions = rules.actions(state)
        is_rolled = Cube.DOUBLE in actions and chance.random() < 0.98
        action = actions[0] if is_rolled else chance.choice(actions)
        plays.append(refereeing.play_by_chance(rules, state, action, chance))
        state = plays[-1].after
    return plays


def read_by_gnubg(setup, plays, names, folder):
    path = folder / "match.mat"
    path.write_text(setup.game.transcript(setup, plays, names), encoding="utf-8")
    score, said = gnubg_program.imported(path)
    assert not [word for word in ("warning", "invalid", "unrecognized") if word in said.lower()], (
        said
    )
    return score, said


@needs_gnubg
@pytest.mark.parametrize("points", ["1", "3", "5", "7"])
@pytest.mark.parametrize("seed", range(5))
def test_gnubg_finds_the_same_score(points, seed, tmp_path):
    setup = Backgammon().set_up({"points": points}, 2)
    plays = random_match(setup, seed)
    score, _ = read_by_gnubg(setup, plays, ["Ana", "Bo"], tmp_path)
    assert score == setup.rules.result(plays[-1].after).scores
    ours, again = tmp_path / "match.mat", tmp_path / "again.mat"
    gnubg_program.run(f'import mat "{ours}"', f'export match mat "{again}"')
    assert ENTRY.findall(again.read_text()) == ENTRY.findall(ours.read_text())


@needs_gnubg
@pytest.mark.parametrize(
    "names",
    [
        ["Álvaro Núñez", "李雷"],
        ["A : 3", "; [x]"],
        ["Game 2", "Wins 1 point"],
        ["x" * 40, "y" * 40],
    ],
)
def test_names_stay_names(names, tmp_path):
    setup = Backgammon().set_up({"points": "3"}, 2)
    plays = random_match(setup, 1)
    score, _ = read_by_gnubg(setup, plays, names, tmp_path)
    assert score == setup.rules.result(plays[-1].after).scores


@needs_gnubg
def test_a_match_that_was_given_up_keeps_its_score_so_far(tmp_path):
    setup = Backgammon().set_up({"points": "7"}, 2)
    plays = random_match(setup, 1)
    first_end = next(at for at, played in enumerate(plays) if played.after.last_game)
    for count in range(first_end + 1, first_end + 6):
        score, _ = read_by_gnubg(setup, plays[:count], ["Ana", "Bo"], tmp_path)
        assert score == plays[first_end].after.stakes.points


@pytest.mark.django_db
def test_only_a_finished_match_of_backgammon_has_the_download():
    guest = Guest("Ana")

    def download(match):
        return client_of(guest).get(path_of(match) + "transcript/")

    answer = download(stage("backgammon", [guest], until=is_over, points="3"))
    assert answer["Content-Disposition"].endswith('.mat"')
    assert answer.text.startswith(" 3 point match\n\n Game 1\n Ana : 0")
    assert download(stage("backgammon", [guest], points="3")).status_code == 404
    assert download(stage("snakes-and-ladders", [guest], until=is_over)).status_code == 404
