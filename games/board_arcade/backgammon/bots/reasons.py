"""What a move achieves, found by the rules alone so that it is always true."""

from enum import Enum, auto

from ..moves import Board
from ..rules import BackgammonRules
from ..state import BAR, HOME, OFF, Counts, Move, Position, is_race, pips, rearmost

PRIME = 4
"""The fewest points in a row that are worth calling a wall."""


class Reason(Enum):
    ONLY_MOVE = auto()
    WINS = auto()
    HITS_TWO = auto()
    """Two checkers or more."""
    HITS = auto()
    BEARS_OFF = auto()
    BREAKS_CONTACT = auto()
    """The last checker passes the rival's, with the lead in pips."""
    BRINGS_HOME = auto()
    """In a race, a checker enters the home board."""
    RACES = auto()
    PRIME = auto()
    """A new point makes the longest row of points longer, and at least four."""
    ANCHOR = auto()
    """A new point in the rival's home board."""
    HOME_POINT = auto()
    POINT = auto()
    ESCAPES = auto()
    """Fewer checkers are left in the rival's home board or on the bar."""
    TIDIES = auto()
    """Fewer blots are left in front of the rival's checkers."""
    ENTERS = auto()
    STAYS_SAFE = auto()
    """No blot is left in front of the rival's checkers."""
    SPLITS = auto()
    """The back checkers stand on more points of the rival's home board."""
    BUILDS = auto()
    """A checker comes from further back to one of points 7 to 11."""
    ADVANCES = auto()


def reason_for(rules: BackgammonRules, state: Position, move: Move) -> Reason:
    """The most important thing that `move` achieves."""
    if len(rules.actions(state)) == 1:
        return Reason.ONLY_MOVE
    played, _ = rules.act(state, move)
    if rules.result(played):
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
