"""Which checkers the dice can move: one die at a time, and as whole turns."""

from itertools import combinations_with_replacement

from board_arcade.engine.contract.rules import FACES
from board_arcade.engine.sharing import give_way

from .state import BAR, HOME, OFF, Counts, Hop, Move, Position, rearmost

Board = tuple[Counts, Counts]
"""The checkers of the seat that moves, and then its rival's."""


def dice_of(first: int, second: int) -> tuple[int, ...]:
    return (first,) * 4 if first == second else (first, second)


THROWS = [dice_of(*faces) for faces in combinations_with_replacement(FACES, 2)]
"""The 21 different throws. All but a double can fall in two ways."""


def orders(dice: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The orders in which `dice` can be played, with the higher die first."""
    if len(set(dice)) < 2:
        return (dice,)
    return (max(dice), min(dice)), (min(dice), max(dice))


def origins(board: Board, die: int) -> list[int]:
    """The points from which `die` can move a checker, from the highest."""
    mine, theirs = board
    if mine[BAR]:
        return [BAR] if theirs[die] < 2 else []
    last, ahead = rearmost(mine), BAR + die
    found = [point for point in range(last, die, -1) if mine[point] and theirs[ahead - point] < 2]
    if OFF < last <= HOME and mine[min(die, last)]:
        found.append(min(die, last))
    return found


def moved(board: Board, origin: int, target: int) -> Board:
    mine, theirs = bytearray(board[0]), board[1]
    mine[origin] -= 1
    mine[target] += 1
    if target and theirs[BAR - target]:
        hit = bytearray(theirs)
        hit[BAR - target] = 0
        hit[BAR] += 1
        theirs = bytes(hit)
    return bytes(mine), theirs


def plays(board: Board, dice: tuple[int, ...]) -> dict[Board, Move]:
    """A move to each board that the dice can lead to. With no legal move, that is the empty one."""
    found: dict[Board, Move] = {}
    most = 0
    for order in orders(dice):
        used, reached = _played_in_order(board, order)
        if used > most or not found:
            most, found = used, reached
        elif used == most == len(dice):
            # Where only one die can be played, the higher came first and stands alone.
            for after, move in reached.items():
                found.setdefault(after, move)
    return found


def _played_in_order(board: Board, order: tuple[int, ...]) -> tuple[int, dict[Board, Move]]:
    """How many of the dice can be played in this order, and where that many lead."""
    reached: dict[Board, Move] = {board: ()}
    is_double = len(order) > 2
    for used, die in enumerate(order):
        further: dict[Board, Move] = {}
        for before, move in reached.items():
            give_way()
            # Any play of a double can be made from the back forwards, so other orders are skipped.
            limit = move[-1][0] if move and is_double else BAR
            for origin in origins(before, die):
                if origin <= limit:
                    target = origin - die if origin > die else OFF
                    further.setdefault(moved(before, origin, target), (*move, (origin, target)))
        if not further:
            return used, reached
        reached = further
    return len(order), reached


def next_hops(state: Position) -> list[Hop]:
    """The steps that can begin what is left of a legal turn. Empty once the turn is complete."""
    board = state.mine, state.theirs
    alone: list[tuple[int, int]] = []
    whole: list[tuple[int, int]] = []
    for die, *rest in orders(state.dice) if state.dice else ():
        found = [(origin, die) for origin in origins(board, die)]
        alone = alone or found
        # No step of a double keeps another from being played.
        if rest and rest[0] != die:
            whole += [
                (origin, die)
                for origin, _ in found
                if origins(moved(board, origin, max(origin - die, OFF)), rest[0])
            ]
    hops: dict[tuple[int, int], Hop] = {}
    for origin, die in whole or alone:
        hop = hop_from(board, origin, die)
        # Both dice may bear off the same checker, which comes to the same.
        hops.setdefault((origin, hop.target), hop)
    return list(hops.values())


def hop_from(board: Board, origin: int, die: int) -> Hop:
    target = max(origin - die, OFF)
    return Hop(origin, target, die, hits=target != OFF and board[1][BAR - target] == 1)


def after_hop(state: Position, hop: Hop) -> Position:
    """The position part of the way through a turn. The turn does not pass."""
    board = moved((state.mine, state.theirs), hop.origin, hop.target)
    used = state.dice.index(hop.die)
    dice = state.dice[:used] + state.dice[used + 1 :]
    counts = (board[1], board[0]) if state.turn else board
    return Position(state.turn, counts, dice, stakes=state.stakes)
