"""The sentence of a hint: a fact about the move, which the rules alone show to be true."""

from enum import auto

from django.db.models import Choices
from django.utils.translation import gettext_lazy as _

from .bots.tactics import blocks, forks, safe, sound, wins
from .cells import CENTRE, LINES_THROUGH, landings, threats
from .rules import Drop, Grid


class Reason(Choices):
    WINS = auto(), _("It wins the game.")
    ONLY_MOVE = auto(), _("It is the only move.")
    BLOCKS_ONE_OF_TWO = auto(), _("It blocks one line, but your rival has another.")
    BLOCKS = auto(), _("It blocks your rival's four in a row.")
    LOST = auto(), _("Every column lets your rival win, so hope for a slip.")
    FORKS = auto(), _("It makes two threats, and your rival can stop only one.")
    THREATENS = auto(), _("It threatens four in a row, so your rival has to block.")
    PREVENTS_FORK = auto(), _("It stops your rival from making two threats at once.")
    PREPARES_THREAT = auto(), _("It lines up three, with a gap that may win later.")
    AVOIDS_GIFT = auto(), _("It avoids playing under a space where your rival would win.")
    CENTRE = auto(), _("It takes the centre column, which the most lines cross.")
    BUILDS = auto(), _("It adds to a line that you can still complete.")
    SPOILS = auto(), _("It spoils a line that your rival has begun.")
    WAITS = auto(), _("It is safe: your rival cannot win with the next disc.")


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
