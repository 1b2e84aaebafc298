from typing import NamedTuple

from board_arcade.engine.contract.presenter import Motion, Piece, Presenter, Step
from board_arcade.engine.contract.rules import Result, Roll, TurnRules

GOAL = 9


class State(NamedTuple):
    counters: tuple[tuple[int, int], ...]
    turn: int
    pips: int = 0

    def with_own(self, squares):
        before, after = self.counters[: self.turn], self.counters[self.turn + 1 :]
        return self._replace(counters=(*before, squares, *after))


class SplitRules(TurnRules):
    dice = 1

    def start(self, turn):
        return State(((0, 0),) * self.seats, turn)

    def actions(self, state):
        if not state.pips:
            return [Roll()]
        a, b = state.counters[state.turn]
        ends = [(a + share, b + state.pips - share) for share in range(state.pips + 1)]
        return [squares for squares in ends if max(squares) <= GOAL]

    def roll(self, state, faces):
        room = 2 * GOAL - sum(state.counters[state.turn])
        return state._replace(pips=min(faces[0], room)), ()

    def act(self, state, action):
        return State(state.with_own(action).counters, (state.turn + 1) % self.seats), ()

    def result(self, state):
        places = tuple(1 if own == (GOAL, GOAL) else 2 for own in state.counters)
        return Result(places) if 1 in places else None

    def write(self, action):
        return f"to {action[0]} {action[1]}"


def centre(seat, key, square):
    return 30 + 60 * square, 25 + 100 * seat + 50 * key


class SplitPresenter(Presenter):
    template = "split/board.html"

    def art(self):
        seats, squares = range(self.rules.seats), range(GOAL + 1)
        return {"squares": [centre(s, key, at) for s in seats for key in (0, 1) for at in squares]}

    def pieces(self, state):
        for seat, own in enumerate(state.counters):
            for key, square in enumerate(own):
                yield Piece(seat, key, *centre(seat, key, square), label="AB"[key])

    def steps(self, state):
        own = state.counters[state.turn]
        for key in (0, 1):
            if state.pips and own[key] < GOAL:
                squares = tuple(at + (each == key) for each, at in enumerate(own))
                landing = centre(state.turn, key, squares[key])
                yield Step(
                    f"{'AB'[key]} to {squares[key]}",
                    action=squares if state.pips == 1 else None,
                    keys=[key],
                    to=landing,
                    then=state.with_own(squares)._replace(pips=state.pips - 1),
                    motions=[Motion("walk", state.turn, key, [landing])],
                )

    def label(self, state, action):
        return f"A on {action[0]}, B on {action[1]}"

    def positions(self, state):
        return [self.label(state, own) for own in state.counters]

    def narrate(self, played, names):
        if played.faces:
            return f"{names[played.seat]} rolled {played.faces[0]}."
        return f"{names[played.seat]} put {self.label(played.before, played.action)}."
