"""Match an end of the line, or draw until you can. The first to play their last tile wins."""

from typing import Any

from board_arcade.engine.contract.hiding import Cards, Deal, HiddenRules
from board_arcade.engine.contract.rules import Played, Result

from .state import (
    FACE_DOWN,
    HAND_SIZE,
    TILES,
    Action,
    Deed,
    Ending,
    Play,
    Table,
    Tile,
    lead_rank,
    name_of,
    pips,
)

BY_NAME = {name_of(tile): tile for tile in TILES}
DEAL = Deal(tuple(BY_NAME), each=HAND_SIZE)


class DominoRules(HiddenRules[Table, Action]):
    def __init__(self, seats: int, goal: int = 0, in_teams: bool = False) -> None:
        """`goal` is the points that win a match, or 0 for a single hand."""
        super().__init__(seats)
        self.goal, self.in_teams = goal, in_teams

    def start(self, turn: int) -> Table:
        return Table(turn, (0,) * self.seats, ((),) * self.seats)

    def view(self, state: Table, seat: int | None) -> Table:
        turn, points, hands, stock, *public, _viewer = state
        # When a hand ends, everyone shows their tiles to have the pips counted.
        if not state.ending:
            hands = tuple(x if n == seat else (FACE_DOWN,) * len(x) for n, x in enumerate(hands))
        return Table._make((turn, points, hands, (FACE_DOWN,) * len(stock), *public, seat))

    def shows(self, played: Played, seat: int | None) -> bool:
        # "draw" does not say which tile came.
        return True

    def actions(self, state: Table) -> list[Action | Deal]:
        if state.awaits_deal:
            return [DEAL]
        hand = state.hands[state.turn]
        if not state.line:
            return [Play(max(hand, key=lead_rank))]
        left, right = state.ends
        plays: list[Action | Deal] = []
        for tile in hand:
            if left in tile:
                plays.append(Play(tile, "left"))
            if right in tile:
                plays.append(Play(tile, "right"))
        return plays or ["draw" if state.stock else "pass"]

    def deal(self, state: Table, hands: tuple[Cards, ...], rest: Cards) -> tuple[Table, tuple[()]]:
        held = tuple(_sorted([BY_NAME[name] for name in hand]) for hand in hands)
        leader = max(range(self.seats), key=lambda seat: max(map(lead_rank, held[seat])))
        return Table(leader, state.points, held, tuple(BY_NAME[name] for name in rest)), ()

    def act(self, state: Table, action: Action) -> tuple[Table, tuple[()]]:
        seat, hands = state.turn, list(state.hands)
        after = state._replace(deeds=(*state.deeds, Deed(seat, action, state.ends)))
        if action == "draw":
            hands[seat] = _sorted([*hands[seat], state.stock[0]])
            return self._ended_if_over(
                after._replace(hands=tuple(hands), stock=state.stock[1:])
            ), ()
        if isinstance(action, Play):
            hands[seat] = tuple(tile for tile in hands[seat] if tile != action.tile)
            after = _laid(after, action)._replace(hands=tuple(hands))
        return self._ended_if_over(after._replace(turn=(seat + 1) % self.seats)), ()

    def _ended_if_over(self, state: Table) -> Table:
        ends = {*state.ends}
        is_open = state.stock or any(ends & {*tile} for hand in state.hands for tile in hand)
        if is_open and all(state.hands):
            return state
        standing = self._standing(state)
        first = [side for side, rank in standing.items() if rank == min(standing.values())]
        if len(first) > 1:
            return state._replace(ending=Ending(tuple(sorted(sum(first, ()))), 0, is_tied=True))
        (winners,) = first
        gain = sum(pips(hand) for seat, hand in enumerate(state.hands) if seat not in winners)
        points = tuple(own + gain * (seat in winners) for seat, own in enumerate(state.points))
        return state._replace(points=points, ending=Ending(winners, gain))

    def _standing(self, state: Table) -> dict[tuple[int, ...], int]:
        """Each side's pips. One that has gone out beats even a side that holds the double blank."""
        return {
            side: sum(pips(state.hands[n]) for n in side)
            if all(state.hands[n] for n in side)
            else -1
            for side in self.teams()
        }

    def result(self, state: Table) -> Result | None:
        if state.ending is None or max(state.points) < self.goal:
            return None
        sides = self.teams()
        lower_is_better = {side: -state.points[side[0]] for side in sides}
        ranks = lower_is_better if self.goal else self._standing(state)
        places = {
            seat: 1 + sum(other < own for other in ranks.values())
            for side, own in ranks.items()
            for seat in side
        }
        return Result(tuple(places[seat] for seat in range(self.seats)), state.points)

    def teams(self) -> tuple[tuple[int, ...], ...]:
        return ((0, 2), (1, 3)) if self.in_teams else super().teams()

    def write(self, action: Action) -> str:
        if isinstance(action, Play):
            return f"play {name_of(action.tile)} {action.end}".strip()
        return action

    def trace(self, state: Table) -> dict[str, Any]:
        return {
            **super().trace(state),
            "hands": [list(map(name_of, hand)) for hand in state.hands],
            "stock": list(map(name_of, state.stock)),
            "line": list(map(name_of, state.line)),
            "ends": list(state.ends),
            "points": list(state.points),
        }

    def tally(self, played: Played) -> dict[str, int]:
        return (
            {"played": 1}
            if isinstance(played.action, Play)
            else {"drawn": int(played.action == "draw")}
        )


def _sorted(tiles: list[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, reverse=True))


def _laid(state: Table, play: Play) -> Table:
    tile, line = play.tile, state.line
    if play.end == "left":
        turned = tile if tile[1] == line[0][0] else (tile[1], tile[0])
        return state._replace(line=(turned, *line), lead=state.lead + 1)
    turned = tile if not line or tile[0] == line[-1][1] else (tile[1], tile[0])
    return state._replace(line=(*line, turned))
