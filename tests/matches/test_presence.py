"""A command shows that its player is there, even if their connection is down."""

import pytest

from board_arcade.matches.commands import React, SetPace, Start
from board_arcade.matches.state import Stage
from tests.support.deciding import Bench


@pytest.mark.parametrize("command", [Start(), SetPace("fast"), React("hello")])
def test_any_command_means_that_its_player_is_present(command):
    room = Bench("ana", "ben")
    assert room.tick(20, "ben") == ["away"]
    assert room.do("ana", command)[0] == "back"


def test_an_opener_who_starts_while_marked_away_has_time_to_reconnect_and_roll():
    room = Bench("ana", "ben")
    room.tick(20, "ben")
    room.do("ana", Start())
    assert room.tick(25, "ben") == ["begin"]
    assert room.match.stage is Stage.PLAYING
    assert room.tick(29, "ben") == []
    assert room.tick(30, "ben") == ["away"]
