"""Which games a network learns from, and how fast."""

import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from random import Random

from board_arcade.ludo.bots.network import SCALE

from .simulator import Simulator, Table

BATCH = 16
RATE = 0.002
TRACE_DECAY = 0.5
REPORTS = 10


class Opposition(IntEnum):
    """As numbered in learning.c."""

    ITSELF = 0
    PRIORITY = 1
    EVALUATOR = 2
    RANDOM = 3
    MIXED = 4


OPPOSITION_SHARES = (2, 4, 1, 3, 1)
SEATING_SHARES = {(False, 4): 6, (False, 3): 1, (False, 2): 1.5, (True, 4): 1.5}
WALLS_SHARE = 0.25


def tables(parchis: bool, quick: bool) -> dict[Table, float]:
    """Every table that one network serves, with its share of the games."""
    walls_shares = {False: 1.0} if parchis else {False: 1 - WALLS_SHARE, True: WALLS_SHARE}
    return {
        Table(parchis, quick, walls, teams, seats): share * walls_share
        for (teams, seats), share in SEATING_SHARES.items()
        for walls, walls_share in walls_shares.items()
    }


def train(
    simulator: Simulator, shares: dict[Table, float], games: int, chance: Random
) -> Iterator[str]:
    """Goes on from the simulator's weights, and yields a line of progress now and then."""
    batches = max(games // BATCH, 1)
    played: Counter[Opposition] = Counter()
    won: Counter[Opposition] = Counter()
    for batch in range(1, batches + 1):
        for table, opposition in zip(
            chance.choices(list(shares), list(shares.values()), k=BATCH),
            chance.choices(list(Opposition), OPPOSITION_SHARES, k=BATCH),
            strict=True,
        ):
            is_win = simulator.play(table, opposition, TRACE_DECAY)
            if table.seats == 4 and not table.teams:
                played[opposition] += 1
                won[opposition] += is_win
        left = 1 - (batch - 1) / batches
        simulator.descend(RATE * left * left)
        if batch * REPORTS % batches < REPORTS:
            rates = (
                f"{each.name.lower()} {won[each] / played[each]:.1%}" for each in sorted(played)
            )
            yield f"{batch * BATCH:,} games; one against three: {', '.join(rates)}"
            played.clear()
            won.clear()


def packed(weights: list[float]) -> bytes:
    """The contents of a weights file."""
    rounded = [round(weight * SCALE) for weight in weights]
    return zlib.compress(struct.pack(f"<{len(rounded)}h", *rounded), 9)
