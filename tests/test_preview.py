"""`arcade_preview`. No test here may use the database."""

from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from board_arcade.engine.registry import installed_games
from tests.support.visiting import Elements


@pytest.fixture
def preview(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def preview(*arguments):
        call_command("arcade_preview", *arguments)
        (file,) = tmp_path.iterdir()
        assert file.as_uri() in capsys.readouterr().out
        return file.read_text("utf-8")

    return preview


@pytest.mark.parametrize("name", installed_games())
def test_it_draws_each_built_in_game_in_a_file_that_loads_nothing(preview, name):
    found = Elements(preview(name, "--states", "5")).found
    marks = Counter(key for _, attributes in found for key in attributes)
    assert (marks["data-board"], marks["data-after"], marks["src"]) == (5, 5, 0)
    assert all(attributes.get("href", "#")[0] == "#" for _, attributes in found)
    assert bool(marks["data-origin"] + marks["data-landing"]) == (name != "snakes")


def test_the_same_seed_draws_the_same_states(preview):
    flags = ("dominoes", "--players", "4", "--option", "teams", "--option", "points=50")
    assert preview(*flags) == preview(*flags) != preview(*flags, "--seed", "1")


def test_a_game_that_is_not_installed_is_named_by_its_path(preview):
    assert "This turn: " in preview("tests.pig.game.Pig", "--output", "own.html")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chess"], "There is no game 'chess'. Installed games: "),
        (["tests.pig.game.Hog"], "cannot be imported"),
        (["tests.pig.game.SIDES"], "is not a subclass of BoardGame"),
        (["dominoes", "--players", "5"], "takes 2 to 4 players"),
        (["dominoes", "--option", "rain"], "has no option"),
        (["four", "--states", "0"], "--states must be from 1 to 100"),
        (["four", "--output", "no/such/folder.html"], "cannot be written: No such file"),
    ],
)
def test_a_bad_argument_is_named(preview, arguments, words):
    with pytest.raises(CommandError, match=words):
        preview(*arguments)
