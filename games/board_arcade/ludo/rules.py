"""Ludo. Extra rolls do not add up, a third six is not played, and home needs an exact roll."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.race.rules import (
    CAPTURED,
    WALK,
    Event,
    Move,
    Outcome,
    Pieces,
    RulesWithPlaces,
    Ruling,
    Travel,
)

from .track import LUDO, PIECES, RETIRED, YARD, arm_count

QUICK_GOAL = 2
TRIES = 3

# Kinds of travel, beside the engine's WALK and CAPTURED.
ENTER = "enter"
RETIRE = "retire"

# Kinds of ruling.
NEEDS_ENTRY = "needs_entry"
OVERSHOOT = "overshoot"
BLOCKED = "blocked"
THIRD_SIX = "third_six"
ROLL_AGAIN = "roll_again"
TRY_AGAIN = "try_again"
HELPS_PARTNER = "helps_partner"

Token = tuple[int, int]
"""A piece, as its seat and its index."""

Occupants = tuple[tuple[Token, ...], ...]
"""The pieces on each square, in the order they arrived."""


class Cross(NamedTuple):
    pieces: Pieces
    occupants: Occupants
    turn: int
    moves: tuple[Move, ...] = ()
    winners: tuple[int, ...] = ()
    sixes: int = 0
    """Sixes in a row so far. Above zero, the latest roll was a six."""
    last_moved: Token | None = None
    """The piece that moved last in this turn."""
    bonus: int = 0
    """The 20 or 10 that `moves` would play on the Parchís board, if any."""
    tries: int = 0
    """With three tries, the rolls of this turn that have failed to bring a piece out."""
    placed: tuple[int, ...] = ()


# There are only a few thousand of each, and looking one up is quicker than making it.
_move, _travel, _ruling = cache(Move), cache(Travel), cache(Ruling)
# Takes all of a state's fields as one tuple, and skips the Python code in its constructor.
_cross: Callable[[tuple[object, ...]], Cross] = partial(tuple.__new__, Cross)


class LudoRules(RulesWithPlaces[Cross]):
    tracks = LUDO
    entry_face = 6
    entry_is_optional = True

    def __init__(
        self,
        seats: int,
        *,
        quick: bool = False,
        walls: bool = False,
        teams: bool = False,
        enter_on_one: bool = False,
        three_tries: bool = False,
        head_start: bool = False,
        play_on: bool = False,
    ) -> None:
        super().__init__(seats, play_on)
        self.entry_faces = (1, self.entry_face) if enter_on_one else (self.entry_face,)
        self.three_tries = three_tries
        self.head_start = head_start
        self.goal = QUICK_GOAL if quick else PIECES
        self.walls = walls
        self.in_teams = teams
        self.track = self.tracks[arm_count(seats)]
        self.home = self.track.home
        self.safe = self.track.safe_squares
        self.routes = tuple(self.track.route(arm) for arm in self.track.arms_of(seats))
        self.sides = seats // 2 if teams else seats
        self.team = tuple(seat % self.sides for seat in range(seats))

    def teams(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(range(side, self.seats, self.sides)) for side in range(self.sides))

    def partner(self, seat: int) -> int:
        """The seat opposite, or without teams the seat itself."""
        return (seat + self.sides) % self.seats

    def opening_pieces(self) -> Pieces:
        return ((0 if self.head_start else YARD, *(YARD,) * (PIECES - 1)),) * self.seats

    def arrange(self, turn: int, pieces: Pieces) -> Cross:
        occupants: list[tuple[Token, ...]] = [()] * self.track.square_count
        for seat, steps in enumerate(pieces):
            if self.winners(pieces, seat):
                raise BadSetup(f"The start is already won by seat {seat}.")
            self.check_steps(seat, steps)
            for piece, step in enumerate(steps):
                if 0 <= step < self.home:
                    occupants[self.routes[seat][step]] += ((seat, piece),)
        return Cross(pieces, tuple(occupants), turn)

    def check_steps(self, seat: int, steps: tuple[int, ...]) -> None:
        if self.goal == QUICK_GOAL and self.has_finished(steps):
            if steps.count(RETIRED) != PIECES - QUICK_GOAL:
                raise BadSetup(f"Seat {seat} has finished, so its other two pieces must be on -2.")
            return
        for step in steps:
            if not YARD <= step <= self.home:
                raise BadSetup(
                    f"Seat {seat} has a piece on {step}, but its steps run from -1 to {self.home}."
                )

    def has_finished(self, steps: tuple[int, ...]) -> bool:
        return steps.count(self.home) >= self.goal

    def winners(self, pieces: Pieces, seat: int) -> tuple[int, ...]:
        """`seat`'s team if all of it has finished."""
        team = self.teams()[self.team[seat]]
        return team if all(self.has_finished(pieces[member]) for member in team) else ()

    def mover(self, state: Cross) -> int:
        """Whose pieces the seat on turn plays: its own, or its partner's once it has finished."""
        if self.in_teams and self.has_finished(state.pieces[state.turn]):
            return self.partner(state.turn)
        return state.turn

    def play_roll(self, state: Cross, face: int) -> Outcome[Cross]:
        sixes = state.sixes + 1 if face == 6 else 0
        if sixes == 3:
            return self.third_six(state)
        seat = self.mover(state) if self.in_teams else state.turn
        moves, events = self.moves_for_roll(state, seat, face)
        if not moves:
            events += (stuck := self.why_stuck(state, seat, face),)
            if stuck.kind == NEEDS_ENTRY and self.may_try_again(state):
                another = _ruling(TRY_AGAIN, state.turn, state.tries + 2)
                return state._replace(tries=state.tries + 1), (*events, another)
            if not sixes:
                return self.pass_turn(state), events
            events += (_ruling(ROLL_AGAIN, state.turn),)
        pieces, occupants, turn, _, _, _, last_moved, _, _, placed = state
        return _cross((pieces, occupants, turn, moves, (), sixes, last_moved, 0, 0, placed)), events

    def may_try_again(self, state: Cross) -> bool:
        """Whether a roll that brought nothing out earns another. After a move it never does."""
        return self.three_tries and state.last_moved is None and state.tries + 1 < TRIES

    def third_six(self, state: Cross) -> Outcome[Cross]:
        return self.pass_turn(state), (_ruling(THIRD_SIX, state.turn),)

    def pass_turn(self, state: Cross) -> Cross:
        turn = self.next_seat(state.turn, state.placed)
        return _cross((state.pieces, state.occupants, turn, (), (), 0, None, 0, 0, state.placed))

    def distance(self, steps: tuple[int, ...], face: int) -> int:
        """How far `face` moves a player whose pieces stand on `steps`."""
        return face

    def moves_for_roll(
        self, state: Cross, seat: int, face: int
    ) -> tuple[tuple[Move, ...], tuple[Event, ...]]:
        """The legal moves, and any rulings that narrowed them."""
        moves = self.advances(state, seat, face)
        if face in self.entry_faces and YARD in state.pieces[seat]:
            return (self.entry(state, seat), *moves), ()
        return moves, ()

    def entry(self, state: Cross, seat: int) -> Move:
        return _move(seat, state.pieces[seat].index(YARD), YARD, 0)

    def advances(self, state: Cross, seat: int, distance: int) -> tuple[Move, ...]:
        """A move for each step from which one of `seat`'s pieces can go `distance` squares."""
        steps, occupants = state.pieces[seat], state.occupants
        strides = _strides(seat, distance, self.home)
        moves: tuple[Move, ...] = ()
        for origin in steps:
            if origin in strides:
                move = strides[origin][steps.index(origin)]
                if move not in moves and self.is_open(occupants, seat, origin, origin + distance):
                    moves += (move,)
        return moves

    def is_open(self, occupants: Occupants, seat: int, origin: int, target: int) -> bool:
        """Whether no rival pair stands on the target or, with walls, on the way there."""
        route = self.routes[seat]
        if not self.walls and (target == self.home or len(occupants[route[target]]) < 2):
            return True
        for square in route[origin + 1 if self.walls else target : target + 1]:
            crowd = occupants[square]
            if len(crowd) > 1 and square not in self.safe:
                rivals = [owner for owner, _ in self.rivals(crowd, seat)]
                if len(set(rivals)) < len(rivals):
                    return False
        return True

    def rivals(self, crowd: tuple[Token, ...], seat: int) -> list[Token]:
        return [token for token in crowd if self.team[token[0]] != self.team[seat]]

    def victims(self, occupants: Occupants, move: Move) -> list[Token]:
        seat, _, _, target = move
        if target == self.home:
            return []
        square = self.routes[seat][target]
        if not occupants[square] or square in self.safe:
            return []
        return self.rivals(occupants[square], seat)

    def why_stuck(self, state: Cross, seat: int, face: int) -> Ruling:
        steps = state.pieces[seat]
        if face in self.entry_faces and YARD in steps:
            return _ruling(BLOCKED, state.turn)
        if steps.count(YARD) + steps.count(self.home) == PIECES:
            return _ruling(NEEDS_ENTRY, state.turn, self.entry_face)
        hindmost = min([step for step in steps if step >= 0])
        too_near = hindmost + self.distance(steps, face) > self.home
        return _ruling(OVERSHOOT if too_near else BLOCKED, state.turn)

    def play_move(self, state: Cross, move: Move) -> Outcome[Cross]:
        seat, piece, origin, target = move
        travels = [_travel(ENTER if origin == YARD else WALK, seat, piece, origin, target)]
        for owner, index in self.victims(state.occupants, move):
            travels.append(_travel(CAPTURED, owner, index, state.pieces[owner][index], YARD))
        captured = len(travels) > 1
        arrived = target == self.home
        finished = arrived and state.pieces[seat].count(self.home) + 1 == self.goal
        if finished and (self.in_teams or self.play_on):
            travels += self.retirements(state, move)

        pieces, occupants = self.carry_out(state, travels)
        events: tuple[Event, ...] = tuple(travels)
        turn, placed = state.turn, state.placed
        if finished and not self.in_teams:
            turn, winners, placed = self.after_finish(state)
            return Cross(pieces, occupants, turn, winners=winners, placed=placed), events
        if finished:
            if winners := self.winners(pieces, seat):
                return Cross(pieces, occupants, state.turn, winners=winners), events
            events += (_ruling(HELPS_PARTNER, seat),)
        if not (state.sixes or captured or arrived):
            turn = self.next_seat(turn, placed)
            return _cross((pieces, occupants, turn, (), (), 0, None, 0, 0, placed)), events
        moved = _cross((pieces, occupants, turn, (), (), state.sixes, (seat, piece), 0, 0, placed))
        following, rulings = self.after_move(moved, captured, arrived)
        return following, events + rulings

    def retirements(self, state: Cross, last: Move) -> list[Travel]:
        return [
            _travel(RETIRE, last.seat, piece, step, RETIRED)
            for piece, step in enumerate(state.pieces[last.seat])
            if piece != last.piece and step != self.home
        ]

    def after_move(self, state: Cross, captured: bool, arrived: bool) -> Outcome[Cross]:
        """What a six, a capture or an arrival earns."""
        return state, (_ruling(ROLL_AGAIN, state.turn),)

    def carry_out(self, state: Cross, travels: list[Travel]) -> tuple[Pieces, Occupants]:
        pieces, occupants = list(state.pieces), list(state.occupants)
        for _, seat, piece, origin, target in travels:
            steps, route = list(pieces[seat]), self.routes[seat]
            steps[piece] = target
            pieces[seat] = tuple(steps)
            if origin >= 0:
                crowd = occupants[route[origin]]
                occupants[route[origin]] = _without(crowd, (seat, piece)) if len(crowd) > 1 else ()
            if 0 <= target < self.home:
                occupants[route[target]] += ((seat, piece),)
        return tuple(pieces), tuple(occupants)


@cache
def _strides(seat: int, distance: int, home: int) -> dict[int, list[Move]]:
    """Each piece's move, from every step that is at least `distance` from home."""
    return {
        origin: [_move(seat, piece, origin, origin + distance) for piece in range(PIECES)]
        for origin in range(home - distance + 1)
    }


def _without(crowd: tuple[Token, ...], token: Token) -> tuple[Token, ...]:
    place = crowd.index(token)
    return crowd[:place] + crowd[place + 1 :]
