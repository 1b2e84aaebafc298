"""Parchís, as it differs from Ludo: entry on a 5, blockades, and counts of 20 and 10."""

from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.race.rules import Event, Move, Outcome, Pieces, Ruling, Travel

from .rules import THIRD_SIX, Cross, LudoRules, Occupants, Token
from .track import PARCHIS, YARD

SQUARE_LIMIT = 2
CAPTURE_COUNT = 20
HOME_COUNT = 10

# A kind of travel, and the kinds of ruling, that Ludo does not have.
SENT_BACK = "sent_back"
MUST_ENTER = "must_enter"
MUST_OPEN = "must_open"
SEVEN = "seven"
COUNT = "count"
COUNT_LOST = "count_lost"


class ParchisRules(LudoRules):
    tracks = PARCHIS
    entry_face = 5
    entry_is_optional = False

    def arrange(self, turn: int, pieces: Pieces) -> Cross:
        state = super().arrange(turn, pieces)
        for crowd in state.occupants:
            if len(crowd) > SQUARE_LIMIT:
                seat, piece = crowd[0]
                raise BadSetup(
                    f"A Parchís square holds two pieces, but {len(crowd)} stand on "
                    f"step {pieces[seat][piece]} of seat {seat}."
                )
        return state

    def distance(self, steps: tuple[int, ...], face: int) -> int:
        return 7 if face == 6 and YARD not in steps else face

    def moves_for_roll(
        self, state: Cross, seat: int, face: int
    ) -> tuple[tuple[Move, ...], tuple[Event, ...]]:
        steps = state.pieces[seat]
        if face == self.entry_face and YARD in steps:
            crowd = state.occupants[self.routes[seat][0]]
            if len(crowd) < SQUARE_LIMIT or self.rivals(crowd, seat):
                return (self.entry(state, seat),), (Ruling(MUST_ENTER, state.turn),)

        distance = self.distance(steps, face)
        moves = self.advances(state, seat, distance)
        rulings: tuple[Event, ...] = (Ruling(SEVEN, state.turn),) if distance != face else ()
        if face == 6 and (openings := tuple(m for m in moves if steps.count(m.origin) > 1)):
            return openings, (*rulings, Ruling(MUST_OPEN, state.turn))
        return moves, rulings

    def is_open(self, occupants: Occupants, seat: int, origin: int, target: int) -> bool:
        """Whether the target has room and no blockade, of any colour, stands on the way."""
        route = self.routes[seat]
        for square in route[origin + 1 : target]:
            crowd = occupants[square]
            if len(crowd) == SQUARE_LIMIT and crowd[0][0] == crowd[1][0]:
                return False
        return target == self.home or len(occupants[route[target]]) < SQUARE_LIMIT

    def victims(self, occupants: Occupants, move: Move) -> list[Token]:
        if move.origin != YARD:
            return super().victims(occupants, move)
        crowd = occupants[self.routes[move.seat][0]]
        return self.rivals(crowd, move.seat)[-1:] if len(crowd) == SQUARE_LIMIT else []

    def after_move(self, state: Cross, captured: bool, arrived: bool) -> Outcome[Cross]:
        lost: tuple[Event, ...] = ()
        if captured or arrived:
            count = CAPTURE_COUNT if captured else HOME_COUNT
            if moves := self.advances(state, self.mover(state), count):
                return state._replace(moves=moves, bonus=count), (Ruling(COUNT, state.turn, count),)
            lost = (Ruling(COUNT_LOST, state.turn, count),)
        if not state.sixes:
            return self.pass_turn(state), lost
        following, rulings = super().after_move(state, captured, arrived)
        return following, lost + rulings

    def third_six(self, state: Cross) -> Outcome[Cross]:
        if state.last_moved:
            seat, piece = state.last_moved
            step = state.pieces[seat][piece]
            if step < self.track.lane_start:
                penalty = Travel(SENT_BACK, seat, piece, step, YARD)
                pieces, occupants = self.carry_out(state, [penalty])
                following = self.pass_turn(state._replace(pieces=pieces, occupants=occupants))
                return following, (Ruling(THIRD_SIX, state.turn), penalty)
        return super().third_six(state)
