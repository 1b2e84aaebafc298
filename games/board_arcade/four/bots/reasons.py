"""Finds a true thing to say about a move. It need not be why the search chose that move."""

from enum import Enum, auto

from ..cells import CENTRE, LINES_THROUGH, landings, threats
from ..rules import Drop, Grid
from .tactics import blocks, forks, safe, sound, wins


class Reason(Enum):
    WINS = auto()
    ONLY_MOVE = auto()
    BLOCKS_ONE_OF_TWO = auto()
    BLOCKS = auto()
    LOST = auto()
    FORKS = auto()
    PREVENTS_FORK = auto()
    THREATENS = auto()
    PREPARES_THREAT = auto()
    AVOIDS_GIFT = auto()
    CENTRE = auto()
    BUILDS = auto()
    SPOILS = auto()
    WAITS = auto()


def reason_for(state: Grid, drop: Drop) -> Reason:
    """The most telling fact about `drop`, which must be safe if any move is."""
    cell, cells = state.landing(drop), landings(state.filled)
    after = state.with_disc(cell)
    new_threats = threats(after.rival, after.filled) & ~threats(state.own, state.filled)
    lines = LINES_THROUGH[cell]
    facts = {
        Reason.WINS: cell & wins(state),
        Reason.ONLY_MOVE: cell == cells,
        Reason.BLOCKS_ONE_OF_TWO: cell & blocks(state) and not safe(state),
        Reason.BLOCKS: cell & blocks(state),
        Reason.LOST: not safe(state),
        Reason.FORKS: cell & forks(state),
        Reason.THREATENS: blocks(after),
        Reason.PREVENTS_FORK: cell & sound(state) and forks(state._replace(turn=after.turn)),
        Reason.PREPARES_THREAT: new_threats,
        Reason.AVOIDS_GIFT: safe(state) != cells,
        Reason.CENTRE: drop.column == CENTRE,
        Reason.BUILDS: any(line & state.own and not line & state.rival for line in lines),
        Reason.SPOILS: any(line & state.rival and not line & state.own for line in lines),
    }
    return next((reason for reason, holds in facts.items() if holds), Reason.WAITS)
