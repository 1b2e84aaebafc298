"""The sentence of a hint. For a move it is a fact that the rules alone show to be true."""

from enum import auto

from django.db.models import Choices
from django.utils.translation import gettext, gettext_lazy as _

from board_arcade.engine.contract.rules import Roll

from .bots import doubling
from .moves import Board
from .rules import BackgammonRules
from .stakes import Cube
from .state import BAR, HOME, OFF, Counts, Move, Position, is_race, pips, rearmost

PRIME = 4
"""The fewest points in a row that are worth calling a wall."""


class Reason(Choices):
    ONLY_MOVE = auto(), _("It is the only move.")
    WINS = auto(), _("It wins the game.")
    HITS_TWO = auto(), _("It sends more than one checker to the bar.")
    HITS = auto(), _("It sends a rival checker to the bar.")
    BEARS_OFF = auto(), _("It bears off, and the first to finish wins.")
    BREAKS_CONTACT = auto(), _("It gets past your rival while you lead the race.")
    BRINGS_HOME = auto(), _("It brings a checker into your home board.")
    RACES = auto(), _("Nothing can be hit now, so it just runs for home.")
    PRIME = auto(), _("It lengthens your row of closed points, which is hard to pass.")
    ANCHOR = auto(), _("It takes a safe point in your rival's home board.")
    HOME_POINT = auto(), _("It closes a point in your home board, where your rival enters.")
    POINT = auto(), _("It closes a point, where your rival cannot land.")
    ESCAPES = auto(), _("It gets a checker out of your rival's home board.")
    TIDIES = auto(), _("It leaves fewer lone checkers to be hit.")
    ENTERS = auto(), _("It brings you back in from the bar.")
    STAYS_SAFE = auto(), _("It leaves nothing that your rival can hit.")
    SPLITS = auto(), _("It splits your back checkers, which gives them more ways out.")
    BUILDS = auto(), _("It brings up a checker that can help to close a point.")
    ADVANCES = auto(), _("It is the best way forward that the bot can see.")


def reason_for(rules: BackgammonRules, state: Position, move: Move) -> Reason:
    """The most important thing that `move` achieves."""
    if len(rules.actions(state)) == 1:
        return Reason.ONLY_MOVE
    played, _events = rules.act(state, move)
    if played.last_game:
        return Reason.WINS
    before, after = (state.mine, state.theirs), (played.theirs, played.mine)
    if hits := after[1][BAR] - before[1][BAR]:
        return Reason.HITS_TWO if hits > 1 else Reason.HITS
    if after[0][OFF] > before[0][OFF]:
        return Reason.BEARS_OFF
    if is_race(*before):
        comes_home = any(target <= HOME < origin for origin, target in move)
        return Reason.BRINGS_HOME if comes_home else Reason.RACES
    if is_race(*after):
        return Reason.BREAKS_CONTACT if pips(after[0]) < pips(after[1]) else Reason.STAYS_SAFE
    return _new_point(before[0], after[0]) or _placing(before, after)


def reason_for_cube(state: Position, action: Cube | Roll) -> str:
    """The bot's estimate of the game, and what it makes of that."""
    seat, doubler = state.turn, doubling.doubler_in(state)
    win = doubling.outlook_before_roll(state, doubler).win
    count = min(max(round(100 * (win if seat == doubler else 1 - win)), 1), 99)
    estimate = gettext("You would win about %(count)d in 100 games from here.") % {"count": count}
    if action is Cube.TAKE:
        verdict = gettext("At this score, that is enough to play on.")
    elif action is Cube.PASS:
        verdict = gettext("At this score, it is cheaper to give this one up.")
    elif action is Cube.DOUBLE and state.stakes.doubles_freely(seat):
        verdict = gettext("A loss would end the match anyway, so doubling costs nothing.")
    elif action is Cube.DOUBLE:
        verdict = gettext("At this score, that is enough to double.")
    elif (prospects := doubling.after_every_throw(state)).rolled > prospects.passed:
        verdict = gettext("A double would be passed, and playing on for a gammon is worth more.")
    elif win < 0.5:
        verdict = gettext("Doubling is for the side that is ahead.")
    else:
        verdict = gettext("At this score, it is too soon to double.")
    return f"{estimate} {verdict}"


def _new_point(before: Counts, after: Counts) -> Reason | None:
    made = [point for point in range(1, BAR) if before[point] < 2 <= after[point]]
    if not made:
        return None
    if _longest_row(after) > max(_longest_row(before), PRIME - 1):
        return Reason.PRIME
    if made[-1] >= BAR - HOME:
        return Reason.ANCHOR
    return Reason.HOME_POINT if made[0] <= HOME else Reason.POINT


def _placing(before: Board, after: Board) -> Reason:
    back_before, back_after = before[0][BAR - HOME :], after[0][BAR - HOME :]
    if sum(back_after) < sum(back_before):
        return Reason.ESCAPES
    if _blots(after) < _blots(before):
        return Reason.TIDIES
    if before[0][BAR]:
        return Reason.ENTERS
    if not _blots(after):
        return Reason.STAYS_SAFE
    if back_after.count(0) < back_before.count(0):
        return Reason.SPLITS
    if sum(after[0][HOME + 1 : 12]) > sum(before[0][HOME + 1 : 12]):
        return Reason.BUILDS
    return Reason.ADVANCES


def _longest_row(counts: Counts) -> int:
    held = bytes(count >= 2 for count in counts[1:BAR])
    return max(map(len, held.split(b"\0")))


def _blots(board: Board) -> int:
    """The lone checkers that a rival checker has yet to pass."""
    mine, theirs = board
    return mine[BAR + 1 - rearmost(theirs) : BAR].count(1)
