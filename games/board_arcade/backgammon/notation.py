"""Writes a move, and reads one without listing all the others."""

from board_arcade.engine.contract.rules import Illegal

from .moves import after_hop, hop_from, next_hops, orders, origins
from .state import BAR, HOME, OFF, Hop, Move, Position, rearmost

POINTS = {str(point): point for point in range(BAR + 1)} | {"bar": BAR, "off": OFF}


def write(move: Move) -> str:
    return " ".join(["move", *(f"{origin}/{target}" for origin, target in move)])


def parse(text: str) -> Move:
    verb, *words = text.replace("*", "").split() or [""]
    steps = [word.partition("/")[::2] for word in words]
    if verb != "move" or not steps or not all(a in POINTS and b in POINTS for a, b in steps):
        raise Illegal('A move has one from/to for each die played, as in "move 24/21 21/20".')
    return tuple((POINTS[origin], POINTS[target]) for origin, target in steps)


def check(state: Position, move: Move) -> None:
    """Raises `Illegal`, with the reason, unless `move` is a whole legal turn."""
    if len(move) > len(state.dice):
        raise Illegal(f"This throw allows at most {len(state.dice)} steps.")
    hops, after = follow(state, move)
    if not after.dice:
        return
    if next_hops(after):
        raise Illegal(f"A {after.dice[0]} can still be played, so it must be.")
    if len(state.dice) == 2 and hops[0] not in (allowed := next_hops(state)):
        if next_hops(after_hop(state, allowed[0])):
            raise Illegal("Both dice can be played, so both must be.")
        raise Illegal(f"Only one die can be played, so it must be the {max(state.dice)}.")


def follow(state: Position, move: Move) -> tuple[list[Hop], Position]:
    """Each step with its die, and where they lead. Raises `Illegal` if no die allows one."""
    hops = []
    for origin, target in move:
        board = state.mine, state.theirs
        # Where both dice could bear a checker off, it does not matter which is used.
        for die, *_ in orders(state.dice):
            if max(origin - die, OFF) == target and origin in origins(board, die):
                hops.append(hop_from(board, origin, die))
                break
        else:
            raise Illegal(f"{origin}/{target} cannot be played: {_fault(state, origin, target)}.")
        state = after_hop(state, hops[-1])
    return hops, state


def _fault(state: Position, origin: int, target: int) -> str:
    if target >= origin:
        return "checkers move from higher points to lower ones"
    if not state.mine[origin]:
        return f"the seat has no checker on {origin}"
    if state.mine[BAR] and origin != BAR:
        return "a checker on the bar must enter first"
    if target == OFF and rearmost(state.mine) > HOME:
        return "bearing off needs every checker in the home board"
    if origin - target in state.dice:
        return f"the rival holds point {target}"
    if target == OFF and max(state.dice) > origin:
        return "a larger die bears off only from the highest point"
    return f"there is no {origin - target} to play"
