import random
from collections import Counter

import pytest

from board_arcade.engine import dice
from board_arcade.engine.records import reading
from board_arcade.engine.records.writing import write_record
from board_arcade.engine.registry import installed_games

SECRET = bytes(range(32))
SEEDS = ["00" * 16, "", "ff" * 16, ""]
NAMES = ["Ana", "José", "上田", "Dev"]


@pytest.fixture
def low_limit(monkeypatch):
    """A record's most characters, lowered so that a test can pass it cheaply."""
    monkeypatch.setattr(reading, "MAX_CHARACTERS", 200_000)
    return 200_000


@pytest.fixture
def played():
    """Plays a match with the real dice, abandoning it after `stop` actions, for its record."""

    def play(game="ludo", players=4, first_turn=0, stop=None, **options):
        setup = installed_games()[game].set_up(options, players)
        state, seeds = setup.rules.start(first_turn), SEEDS[:players]
        actions, rolled, chance = [], Counter(), random.Random(1)
        while not state.winners and len(actions) != stop:
            if state.moves:
                move = chance.choice(state.moves)
                actions.append(f"move {move.origin}")
                state, _ = setup.rules.play_move(state, move)
            else:
                face = dice.face(SECRET, "m1", seeds, state.turn, rolled[state.turn])
                rolled[state.turn] += 1
                actions.append(f"roll {face}")
                state, _ = setup.rules.play_roll(state, face)
        return write_record(
            setup=setup,
            first_turn=first_turn,
            actions=actions,
            names=NAMES[:players],
            result=setup.turns.result(state),
            match="m1",
            secret=SECRET,
            seeds=seeds,
        )

    return play
