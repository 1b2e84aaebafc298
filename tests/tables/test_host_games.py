"""What the game contract allows, although no built-in game does it."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from board_arcade.engine.contract.game import Option
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.race.rules import WALK, Travel
from board_arcade.matches.commands import Rematch
from board_arcade.models import Table
from board_arcade.snakes.game import Snakes
from board_arcade.snakes.rules import SnakesRules
from board_arcade.storage import reading, store
from tests.sprint.game import Lanes
from tests.support.framing import config_in
from tests.support.listings import set_listing
from tests.support.staging import Guest, is_over, stage, stored
from tests.support.visiting import path_of

SNAKES = "snakes-and-ladders"


class AlwaysOne(SnakesRules):
    def play_roll(self, state, face):
        return super().play_roll(state, 1)


class SecondEdition(Snakes):
    version = 2

    def rules(self, setup):
        return (SnakesRules if setup.version == 1 else AlwaysOne)(setup.seats)


class Trio(Snakes):
    """Its default options fit neither its first seat count nor its last."""

    name = "trio"
    keeps_solo_matches = True
    options = (Option("trio", "Trio", default=True),)

    def rules(self, setup):
        if setup.options["trio"] and setup.seats != 3:
            raise BadSetup("A trio is three.")
        return super().rules(setup)


def install(settings, game):
    settings.BOARD_ARCADE = {"GAMES": [f"{__name__}.{game.__name__}"]}


def check(record, tmp_path):
    (tmp_path / "record.json").write_text(json.dumps(record))
    call_command("arcade_replay", tmp_path / "record.json", stdout=(output := io.StringIO()))
    return output.getvalue()


def test_old_matches_and_records_keep_their_rules(db, client, settings, tmp_path):
    guests = [Guest(), Guest()]
    running = stage(SNAKES, guests, until=lambda match: match.actions == 12)
    ended = stage(SNAKES, guests, seats=2, until=is_over)
    record = client.get(path_of(ended, "record")).json()

    install(settings, SecondEdition)
    assert stored(running).position == running.position
    assert client.get(path_of(ended, "record")).json() == record
    assert "The record is consistent." in check(record, tmp_path)
    with pytest.raises(CommandError, match="version 3 of the rules, but version 2"):
        check({**record, "rules": 3}, tmp_path)

    ended = stored(ended)
    rematch = Rematch(ended.header.for_new_table(), with_bots=True)
    sequel = store.run(ended, rematch, guests[0].players).sequel
    assert Table.objects.get(code=sequel).rules_version == 2
    assert isinstance(reading.load(sequel).setup.rules, AlwaysOne)


def test_defaults_need_not_fit_every_seat_count(db, client, settings):
    install(settings, Trio)
    set_listing("trio", title="Trio", game="trio")
    assert client.get("/games/trio/guide/").status_code == 200
    assert len(config_in(client.get("/games/trio/"))["colours"]) == 3
    for choices, seats in (({}, 3), ({"room": ""}, 3), ({"players": 2, "option-trio": ""}, 2)):
        page = client.post("/games/trio/play/", choices, follow=True)
        assert len(config_in(page)["colours"]) == seats


def test_a_piece_that_walks_backwards_passes_every_step():
    board = Lanes()
    assert board.path(Travel(WALK, 0, 1, 7, 4)) == [board.point(0, 1, step) for step in (6, 5, 4)]
    assert board.path(Travel("pushed", 0, 1, 7, 4)) == [board.point(0, 1, 4)]
