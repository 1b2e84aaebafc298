from typing import NamedTuple

from board_arcade.games import Result, Roll, TurnRules

GOAL = 100
HOLD = "hold"


class State(NamedTuple):
    scores: tuple[int, ...]
    turn: int
    total: int = 0


class PigRules(TurnRules):
    dice = 1

    def start(self, turn):
        return State((0,) * self.seats, turn)

    def actions(self, state):
        return [HOLD, Roll()] if state.total else [Roll()]

    def roll(self, state, faces):
        if faces == (1,):
            return State(state.scores, (state.turn + 1) % self.seats), ()
        return state._replace(total=state.total + faces[0]), ()

    def act(self, state, action):
        scores = list(state.scores)
        scores[state.turn] += state.total
        return State(tuple(scores), (state.turn + 1) % self.seats), ()

    def result(self, state):
        if max(state.scores) < GOAL:
            return None
        places = tuple(1 + sum(other > own for other in state.scores) for own in state.scores)
        return Result(places, state.scores)

    def tally(self, played):
        return {"lost": played.before.total} if played.faces == (1,) else {}
