from typing import NamedTuple

from board_arcade.games import WALK, BadSetup, Move, Pieces, Rules, Travel

GOAL = 10


class State(NamedTuple):
    pieces: Pieces
    turn: int
    moves: tuple[Move, ...] = ()
    winners: tuple[int, ...] = ()


class SprintRules(Rules[State]):
    def opening_pieces(self):
        return ((0, 0),) * self.seats

    def arrange(self, turn, pieces):
        if any(not 0 <= min(own) < GOAL or max(own) > GOAL for own in pieces):
            raise BadSetup(f"Steps run from 0 to {GOAL}, and nobody may have won.")
        return State(pieces, turn)

    def play_roll(self, state, face):
        own = state.pieces[state.turn]
        # Pieces on the same step share one move.
        origins = sorted(set(own) - {GOAL})
        moves = (Move(state.turn, own.index(at), at, min(at + face, GOAL)) for at in origins)
        return state._replace(moves=tuple(moves)), ()

    def play_move(self, state, move):
        own = list(state.pieces[move.seat])
        own[move.piece] = move.target
        pieces = (*state.pieces[: move.seat], tuple(own), *state.pieces[move.seat + 1 :])
        events = (Travel(WALK, *move),)
        if min(own) == GOAL:
            return State(pieces, move.seat, winners=(move.seat,)), events
        return State(pieces, (move.seat + 1) % self.seats), events
