"""Turns a seat's outlook in one game into its chance of winning the match.

The chance at each score follows from the next scores and from how often an opening position ends in
a gammon, which the network has learned from its own play. No outside table is used.
"""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from operator import mul

from ..stakes import Stakes
from ..state import START
from .network import Outlook, shipped

CUBE_USE = 2 / 3
"""How much of the cube's worth a seat gets. It would get all if a game changed by tiny steps, so
that it could always double just as its rival should pass."""

TIMES = (1, 2, 3)
Shares = tuple[float, float, float]
"""How a seat's wins, or its losses, divide into single games, gammons and backgammons."""


@cache
def at_start(stakes: Stakes) -> float:
    """Seat 0's chance before a game's opening throw."""
    if stakes.winner is not None:
        return float(stakes.winner == 0)
    _, gammon, backgammon, lost_gammon, lost_backgammon = shipped().outlook((START, START))
    gammons = (gammon + lost_gammon) / 2, (backgammon + lost_backgammon) / 2
    return holding(Outlook(0.5, *gammons, *gammons), 0, stakes)


@cache
def endings(seat: int, stakes: Stakes) -> tuple[list[float], list[float]]:
    """The seat's chance after it wins once, twice and three times the cube, and after it loses."""
    won, lost = (
        [at_start(stakes.after_win(winner, times)) for times in TIMES] for winner in (0, 1)
    )
    return ([1 - each for each in lost], [1 - each for each in won]) if seat else (won, lost)


def checker_play(seat: int, stakes: Stakes) -> Callable[[Outlook], float]:
    """What a seat moves for: its equity, with gammons worth what they are worth at this score.

    Winning the game counts as 1 and losing it as -1. A single game is played for its points.
    """
    if stakes.length == 1:
        return lambda outlook: outlook.equity
    won, lost = endings(seat, stakes)
    half = swing(seat, stakes) / 2
    worths = [2, *((b - a) / half for ends in (won, lost) for a, b in pairwise(ends))]
    return lambda outlook: sum(map(mul, outlook, worths)) - 1


def swing(seat: int, stakes: Stakes) -> float:
    """How much of the match lies between winning this game and losing it."""
    won, lost = endings(seat, stakes)
    return won[0] - lost[0]


def on_roll(outlook: Outlook, seat: int, stakes: Stakes) -> float:
    """The chance of a seat that is about to roll, and may first double."""
    held = holding(outlook, seat, stakes)
    if not stakes.may_double(seat):
        return held
    taken = holding(outlook, seat, stakes.taken_by(1 - seat))
    return max(held, min(taken, endings(seat, stakes)[0][0]))


def after_move(outlook: Outlook, seat: int, stakes: Stakes) -> float:
    return 1 - on_roll(outlook.for_rival(), 1 - seat, stakes)


def holding(outlook: Outlook, seat: int, stakes: Stakes) -> float:
    """The seat's chance if the cube stays where it is for now."""
    win, gammon, backgammon, lost_gammon, lost_backgammon = outlook
    shares = _shares(win, gammon, backgammon), _shares(1 - win, lost_gammon, lost_backgammon)
    line = _with_perfect_cube(shares, seat, stakes)
    perfect, without_cube = _along(line, win), _along([line[0], line[-1]], win)
    chance = CUBE_USE * perfect + (1 - CUBE_USE) * without_cube
    # A seat with nothing to lose doubles at once, and so wastes none of the cube's worth.
    won, lost = endings(seat, stakes)
    if stakes.doubles_freely(seat):
        return max(chance, min(perfect, won[0]))
    return min(chance, max(perfect, lost[0])) if stakes.doubles_freely(1 - seat) else chance


def _shares(chance: float, gammon: float, backgammon: float) -> Shares:
    if chance <= 0:
        return 1, 0, 0
    gammons = min(gammon / chance, 1)
    backgammons = min(backgammon / chance, gammons)
    return 1 - gammons, gammons - backgammons, backgammons


def _with_perfect_cube(
    shares: tuple[Shares, Shares], seat: int, stakes: Stakes
) -> list[tuple[float, float]]:
    """The corners of the line from the seat's chance in the game to its chance in the match.

    Between the two ends are the points at which either seat can double its rival out.
    """
    won, lost = endings(seat, stakes)
    line = [(0.0, sum(map(mul, shares[1], lost)))]
    for doubler, passed in ((1 - seat, lost[0]), (seat, won[0])):
        if stakes.may_double(doubler):
            taken = _with_perfect_cube(shares, seat, stakes.taken_by(1 - doubler))
            line.append((_along([(match, game) for game, match in taken], passed), passed))
    return [*line, (1.0, sum(map(mul, shares[0], won)))]


def _along(line: list[tuple[float, float]], at: float) -> float:
    for (left, low), (right, high) in pairwise(line):
        if at <= right and left < right:
            return low + (high - low) * max(at - left, 0) / (right - left)
    return line[-1][1]
