"""Shows a position, and offers a turn one die at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy

from board_arcade.engine.contract.game import Side
from board_arcade.engine.contract.presenter import (
    Motion,
    Piece,
    Step,
    Text,
    TwoSidedPresenter,
    Words,
)
from board_arcade.engine.contract.rules import Played, TurnRules

from . import layout, wording
from .moves import Board, after_hop, next_hops, plays
from .notation import follow
from .stakes import Cube
from .state import BAR, OFF, START, Action, Blocked, Hop, Move, Position, counts_of

# How long each thing takes to watch, in a bot's delays.
THROW_BEATS = 1.1
MOTION_BEATS = 0.45
BLOCKED_BEATS = 2.4
CUBE_BEATS = 2.4
GAME_OVER_BEATS = 5


def _position(white: dict[int, int], red: dict[int, int]) -> Position:
    """A position from the number of checkers on each of a seat's own points."""
    return Position(0, (counts_of(Counter(white).elements()), counts_of(Counter(red).elements())))


# The positions that the guide shows, all from White's side.
ILLUSTRATIONS = {
    "start": Position(0, (START, START)),
    "entering": _position(
        {BAR: 1, 13: 4, 8: 3, 6: 5, 5: 2},
        {24: 2, 13: 3, 8: 2, 6: 3, 5: 2, 4: 2, 2: 1},
    ),
    "bearing_off": _position(
        {5: 2, 4: 3, 2: 3, 1: 2, OFF: 5},
        {6: 3, 5: 4, 4: 2, 3: 2, 1: 1, OFF: 3},
    ),
}


class Partway(NamedTuple):
    """A turn in progress. It omits the order of its steps, so that equal outcomes are one state."""

    start: Position
    now: Position
    is_complete: bool

    @property
    def turn(self) -> int:
        return self.now.turn


class BackgammonPresenter(TwoSidedPresenter[Position, Action]):
    template = "board_arcade/backgammon/board.html"
    width, height, piece_radius = layout.WIDTH, layout.HEIGHT, layout.RADIUS
    joins_roll_and_move = True
    statistics = {
        "pips": gettext_lazy("Pips rolled"),
        "doubles": gettext_lazy("Doubles"),
        "hits": gettext_lazy("Hits"),
    }

    def __init__(self, rules: TurnRules[Position, Action], sides: Sequence[Side]) -> None:
        super().__init__(rules)
        self.sides = sides

    def art(self) -> dict[str, Any]:
        return layout.art(tuple(side.colour for side in self.sides))

    def facing(self, seat: int) -> int:
        return 2 * seat

    def illustrations(self) -> Mapping[str, Position]:
        return ILLUSTRATIONS

    def pieces(self, state: Position | Partway) -> list[Piece]:
        pieces: list[Piece] = []
        for seat, counts in enumerate(_shown(state)):
            for point, count in enumerate(counts):
                if count:
                    pieces += layout.stack(seat, point, count)
        return pieces

    def lettering(self, state: Position | Partway) -> list[Text]:
        state = _now(state)
        stakes = state.stakes
        if stakes.length == 1:
            return []
        scores = [
            layout.sign("score", wording.score(stakes, seat), layout.SCORE, seat) for seat in (0, 1)
        ]
        if state.is_doubled:
            cube = layout.sign("offer", str(2 * stakes.cube), layout.OFFERED_CUBE)
        elif stakes.is_crawford:
            cube = layout.sign("crawford", gettext("Crawford"), layout.CRAWFORD)
        elif stakes.owner is None:
            cube = layout.sign("cube", str(stakes.cube), layout.CENTRED_CUBE)
        else:
            cube = layout.sign("cube", str(stakes.cube), layout.OWNED_CUBE, stakes.owner)
        return [*scores, cube]

    def steps(self, state: Position | Partway) -> Iterator[Step]:
        now, seat = _now(state), state.turn
        if isinstance(state, Position) and not state.dice:
            yield from super().steps(state)
        start = state.start if isinstance(state, Partway) else state
        for hop in sorted(next_hops(now), key=lambda hop: (-hop.origin, -hop.die)):
            after = after_hop(now, hop)
            is_complete = not (after.dice and next_hops(after))
            motions = list(_motions(now, [hop]))
            yield Step(
                wording.hop_label(hop),
                action=_whole_turns(start)[after.mine, after.theirs] if is_complete else None,
                keys=[motions[0].key],
                to=motions[0].path[-1],
                origin=layout.area(seat, hop.origin),
                target=layout.area(seat, hop.target),
                then=Partway(start, after, is_complete),
                motions=motions,
            )

    def spent_dice(self, then: Partway) -> list[float]:
        thrown, left = then.start.dice, then.now.dice
        if len(thrown) == 2:
            return [int(die not in left) for die in thrown]
        # Each die of a double is played twice.
        played = len(thrown) - len(left)
        return [min(played, 2) / 2, max(played - 2, 0) / 2]

    def motions(self, played: Played) -> Iterable[Motion]:
        hops = [event for event in played.events if isinstance(event, Hop)]
        return _motions(played.before, hops)

    def beats(self, played: Played) -> float:
        if not played.faces:
            own = CUBE_BEATS if isinstance(played.action, Cube) else 1
            beats = max(own, sum(MOTION_BEATS for _ in self.motions(played)))
            return beats + GAME_OVER_BEATS if played.after.opening else beats
        is_blocked = any(isinstance(event, Blocked) for event in played.events)
        return BLOCKED_BEATS if is_blocked else THROW_BEATS

    def narrate(self, played: Played, names: Sequence[str]) -> str:
        return self.narrate_for(played, names, 0)

    def narrate_for(self, played: Played, names: Sequence[str], reader: int) -> str:
        return wording.narrate(played, names, reader)

    def label(self, state: Position, action: Action) -> str:
        if isinstance(action, Cube):
            return wording.cube_label(state.stakes, action)
        return wording.move_label(follow(state, action)[0])

    def positions(self, state: Position) -> list[str]:
        colours = [str(side.name) for side in self.sides]
        return [
            wording.standing(state.stakes, seat)
            + wording.position(counts, colours[seat], colours[1 - seat])
            for seat, counts in enumerate(_shown(state))
        ]

    def scores(self, state: Position | Partway) -> list[str]:
        return [wording.pip_count(counts) for counts in _shown(state)]

    def prompt(self, state: Position | Partway) -> str:
        if isinstance(state, Partway):
            return wording.partway_prompt(state.now.dice, state.is_complete)
        return wording.turn_prompt(state)

    def how_to(self) -> str:
        return gettext(
            "Tap a checker, then its landing. Bring all 15 to points 1 to 6, then bear them off."
        )

    def outcome(self, state: Position) -> Words:
        return wording.outcome(state) if self.rules.result(state) else ""


def _now(state: Position | Partway) -> Position:
    return state.now if isinstance(state, Partway) else state


def _shown(state: Position | Partway) -> Board:
    """A game's last position stays on the board until the next game's first throw."""
    now = _now(state)
    return now.last_game.counts if now.last_game else now.counts


@lru_cache(maxsize=64)
def _whole_turns(start: Position) -> dict[Board, Move]:
    return plays((start.mine, start.theirs), start.dice)


def _motions(before: Position, hops: Iterable[Hop]) -> Iterator[Motion]:
    """The motions of `hops`. A checker keeps the key of its first place however often it moves."""
    seat, rival = before.turn, 1 - before.turn
    heights, on_bar = bytearray(before.mine), before.theirs[BAR]
    arrived: dict[tuple[int, int], str] = {}
    for hop in hops:
        top = hop.origin, heights[hop.origin]
        key = arrived.pop(top, None) or layout.key(*top)
        heights[hop.origin] -= 1
        heights[hop.target] += 1
        landing = hop.target, heights[hop.target]
        arrived[landing] = key
        yield Motion("glide", seat, key, [layout.spot(seat, *landing)], arrives=hop.target == OFF)
        if hop.hits:
            on_bar += 1
            blot = layout.key(BAR - hop.target, 1)
            yield Motion("captured", rival, blot, [layout.spot(rival, BAR, on_bar)])
