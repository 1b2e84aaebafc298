"""Ludo with a bot that fails when a test says so."""

import time

from board_arcade.ludo.game import Ludo

planned = []
"""How the next bots of this worker are to fail."""


class FailingLudo(Ludo):
    def choose(self, setup, state, level):
        failure = planned.pop() if planned else None
        while failure == "hangs":
            time.sleep(0.01)
        if failure == "raises":
            raise ZeroDivisionError
        return None if failure else super().choose(setup, state, level)
