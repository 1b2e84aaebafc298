"""Presents a race through its `Board` and `Wording`."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from ..contract.presenter import ORDINALS, Mark, Motion, Piece, Point, Presenter, Step
from ..contract.rules import Played
from .board import Board
from .rules import WALK, Move, Pieces, Play, Position, Travel
from .turns import RaceTurns
from .wording import FINISHES, DetailedWording, Wording

SQUARES_PER_BEAT = 8


class RacePresenter(Presenter[Position, Move]):
    joins_roll_and_move = True

    def __init__(
        self, rules: RaceTurns, board: Board, wording: Wording[Any], has_captures: bool
    ) -> None:
        super().__init__(rules)
        self.board, self.wording = board, wording
        self.detailed = wording if isinstance(wording, DetailedWording) else None
        self.template, self.piece_radius = board.template, board.piece_radius
        self.width, self.height = board.width, board.height
        captures = {"captures": gettext_lazy("Captures")} if has_captures else {}
        self.statistics = {
            "rolls": gettext_lazy("Rolls"),
            "sixes": gettext_lazy("Sixes"),
            **captures,
        }

    def narrate(self, played: Played, names: Sequence[str]) -> str:
        face = played.faces[0] if played.faces else None
        play = Play(played.seat, face, played.events)
        if self.detailed:
            line = self.detailed.narrate_between(played.before, play, played.after, names)
        else:
            line = self.wording.narrate(play, names)
        if played.seat in (placed := self.rules.placed(played.after)):
            return f"{line} {FINISHES[len(placed) - 1] % {'name': names[played.seat]}}"
        return line

    def label(self, state: Position, action: Move) -> str:
        if self.detailed:
            piece, effect = self.detailed.as_seen(state, action)
            return gettext("%(piece)s: %(effect)s") % {"piece": piece, "effect": effect}
        return self.wording.offer(state, action)

    def positions(self, state: Position) -> list[str]:
        return self._or_place(self.wording.position, state)

    def scores(self, state: Position) -> list[str]:
        return self._or_place(self.wording.score, state)

    def _or_place(self, describe: Callable[..., str], state: Position) -> list[str]:
        """A seat that has taken its place shows that instead."""
        words = [describe(seat, steps) for seat, steps in enumerate(state.pieces)]
        for ordinal, seat in zip(ORDINALS, self.rules.placed(state), strict=False):
            words[seat] = str(ordinal)
        return words

    def prompt(self, state: Position) -> str:
        return self.wording.prompt(state)

    def how_to(self) -> str:
        return self.wording.how_to()

    def art(self) -> dict[str, Any]:
        return self.board.art()

    def facing(self, seat: int) -> float:
        return self.board.facing(seat)

    def pieces(self, state: Position) -> list[Piece]:
        return pieces_on(self.board, state.pieces)

    def marks(self, state: Position) -> Iterator[Mark]:
        for seat, steps in enumerate(state.pieces):
            for kind, pieces in self.wording.bonds(seat, steps):
                yield Mark(kind, seat, pieces)

    def steps(self, state: Position) -> Iterator[Step]:
        # Buttons that name their pieces go in the pieces' order.
        moves = sorted(state.moves, key=lambda move: move.piece) if self.detailed else state.moves
        for move in moves:
            keys = [key for key, step in enumerate(state.pieces[move.seat]) if step == move.origin]
            to = self.board.point(move.seat, move.piece, move.target)
            name = self.wording.offer(state, move)
            brief, remark = self.detailed.as_seen(state, move) if self.detailed else ("", "")
            yield Step(name, move, keys, to, seat=move.seat, brief=brief, remark=remark)

    def motions(self, played: Played) -> Iterator[Motion]:
        for event in played.events:
            if isinstance(event, Travel):
                path, arrives = self.board.path(event), self.board.is_home(event.target)
                yield Motion(event.kind, event.seat, event.piece, path, arrives)

    def _changes(self, played: Played) -> dict[str, Any] | None:
        """Draws and words only the squares and seats whose pieces have moved."""
        before, after, placed = played.before.pieces, played.after.pieces, self.rules.placed
        if placed(played.after):
            return None
        changes: dict[str, dict[str, Any]] = {}
        squares, board, wording = set(), self.board, self.wording
        for seat, (old, new) in enumerate(zip(before, after, strict=True)):
            if old == new:
                continue
            if len(old) != len(new):
                return None
            for key, (was, step) in enumerate(zip(old, new, strict=True)):
                if was != step:
                    squares |= {board.point(seat, key, was), board.point(seat, key, step)}
                    # It has left the board, unless it is found on one of these squares below.
                    changes.setdefault("spots", {}).setdefault(str(seat), {})[str(key)] = None
            changes.setdefault("positions", {})[str(seat)] = wording.position(seat, new)
            for part, describe in (("scores", wording.score), ("bonds", wording.bonds)):
                if (words := describe(seat, new)) != describe(seat, old):
                    changes.setdefault(part, {})[str(seat)] = words
        for piece in pieces_on(board, after, squares) if squares else ():
            changes["spots"].setdefault(str(piece.seat), {})[str(piece.key)] = piece[2:6]
        return changes

    def beats(self, played: Played) -> float:
        beats = float(len(played.faces))
        for event in played.events:
            if isinstance(event, Travel):
                walked = abs(event.target - event.origin) if event.kind == WALK else 0
                beats += max(1, walked / SQUARES_PER_BEAT)
        return beats


def pieces_on(board: Board, pieces: Pieces, squares: Container[Any] | None = None) -> list[Piece]:
    """Where the pieces on `squares`, or all, are drawn. Those that share one are spread out."""
    crowds: dict[Point, list[tuple[int, int]]] = {}
    for seat, steps in enumerate(pieces):
        for key, step in enumerate(steps):
            if (point := board.point(seat, key, step)) and (squares is None or point in squares):
                crowds.setdefault(point, []).append((seat, key))
    return sorted(
        Piece(seat, key, *spot, board.piece_label(seat, key))
        for point, crowd in crowds.items()
        for (seat, key), spot in zip(crowd, board.spread(point, len(crowd)), strict=True)
    )
