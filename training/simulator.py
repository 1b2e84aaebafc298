"""Compiles and loads the C side of the trainer, and checks it against the real rules."""

import ctypes
import os
import shlex
import subprocess
from pathlib import Path
from random import Random
from typing import NamedTuple

from board_arcade.ludo.bots.features import FEATURES, features
from board_arcade.ludo.bots.network import HIDDEN
from board_arcade.ludo.parchis import ParchisRules
from board_arcade.ludo.rules import LudoRules

SOURCE = Path(__file__).with_name("learning.c")
# Fused multiplications would round differently from one processor to the next.
FLAGS = "-O3 -march=native -ffp-contract=off -fno-math-errno -fno-trapping-math -shared -fPIC"


class Table(NamedTuple):
    parchis: bool
    quick: bool
    walls: bool
    teams: bool
    seats: int

    def rules(self) -> LudoRules:
        kind = ParchisRules if self.parchis else LudoRules
        return kind(self.seats, quick=self.quick, walls=self.walls, teams=self.teams)


class Simulator:
    def __init__(self, folder: Path) -> None:
        """Builds the library in `folder`."""
        path = folder / "learning.so"
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, *FLAGS.split(), SOURCE, "-o", path, "-lm"], check=True)
        self.library = ctypes.CDLL(str(path))
        self.library.current_weights.restype = ctypes.POINTER(ctypes.c_float)

    def reset(self, seed: int) -> None:
        self.library.reset(ctypes.c_uint64(seed))

    def play(self, table: Table, opposition: int, trace_decay: float) -> bool:
        return bool(self.library.play(*table, opposition, ctypes.c_float(trace_decay)))

    def descend(self, rate: float) -> None:
        self.library.descend(ctypes.c_float(rate))

    def weights(self) -> list[float]:
        return list(self.library.current_weights()[: (FEATURES + 1) * HIDDEN])

    def disagreement(self, table: Table, chance: Random) -> str | None:
        """Plays one game on both sides, and describes the first difference if there is one."""
        library, rules = self.library, table.rules()
        if library.feature_count() != FEATURES:
            return "The numbers of features differ."
        answer = (ctypes.c_uint16 * FEATURES)()
        library.steer_start(*table)
        state = rules.start()
        while not state.winners:
            if answer[: library.steered_moves(answer)] != [move.piece for move in state.moves]:
                return f"The moves differ at {table}, {state.pieces}."
            if not state.moves:
                face = chance.randint(1, 6)
                library.steer_roll(face)
                state, _ = rules.play_roll(state, face)
                continue
            player, move = state.turn, chance.choice(state.moves)
            library.steer_move(move.piece)
            state, _ = rules.play_move(state, move)
            if not state.moves and not state.winners:
                theirs = answer[: library.steered_features(player, answer)]
                if sorted(theirs) != sorted(features(rules, state, player)):
                    return f"The features differ at {table}, {state.pieces}."
        return None
