import re

import pytest

from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.registry import installed_games
from board_arcade.matches.commands import VERBS, Command, Configure, Move
from board_arcade.matches.decide.draft import handle
from board_arcade.matches.parsing import parse_command
from tests.support.manual import manual


def parse(**data):
    return parse_command(data, installed_games()["ludo"])


def test_json_and_forms_give_the_same_command():
    as_json, as_form = {"after": 3, "action": "move -1"}, {"after": " 3", "action": "move -1"}
    assert parse(do="move", **as_json) == parse(do="move", **as_form) == Move(3, "move -1")


@pytest.mark.parametrize("after", [None, True, 1.0, "", "1.0", "٣", "9" * 5000, [1], {}])
def test_only_whole_numbers_are_numbers(after):
    with pytest.raises(Refused, match="malformed"):
        parse(do="roll", after=after)


@pytest.mark.parametrize("verb", [None, "", "tick", "join", "stop", "blank_name", 1, ["roll"]])
def test_unknown_verbs_are_malformed(verb):
    with pytest.raises(Refused, match="malformed"):
        parse(do=verb, after=0)


@pytest.mark.parametrize("allowed", [True, False])
def test_options_have_defaults_and_the_host_decides_on_listing(settings, allowed):
    settings.BOARD_ARCADE = {"LIST_ROOMS": allowed}
    command = parse(do="configure", seats="2", clock="0", listed="on", **{"option-quick": "on"})
    options = {"board": "ludo", "quick": True, "walls": False, "teams": False}
    options |= dict.fromkeys(["enter_on_one", "three_tries", "head_start", "play_on"], False)
    assert command == Configure(options, 2, 0, listed=allowed)


def test_every_command_has_a_handler():
    assert set(handle.registry) - {object} == set(Command.__subclasses__())


def test_the_protocol_page_lists_every_verb():
    commands = manual("contributors/protocol.md").split("## Commands")[1].split("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", commands, re.M))
    assert set(re.findall(r"`(\w+)`", first_cells)) - {"do"} == set(VERBS)
