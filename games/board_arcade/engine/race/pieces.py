"""Where a race's pieces are drawn. An action moves few, so the rest are looked up."""

from functools import lru_cache

from ..contract.presenter import Piece, Point
from .board import Board
from .rules import Pieces

Crowd = tuple[tuple[int, int], ...]
"""The seat and key of each piece on one square."""


@lru_cache(maxsize=512)
def pieces_on(board: Board, pieces: Pieces) -> list[Piece]:
    crowds: dict[Point, Crowd] = {}
    for seat, steps in enumerate(pieces):
        for point, piece in _points(board, seat, steps):
            crowds[point] = crowds.get(point, ()) + piece
    return sorted([piece for point, crowd in crowds.items() for piece in _at(board, point, crowd)])


@lru_cache(maxsize=4096)
def _points(board: Board, seat: int, steps: tuple[int, ...]) -> list[tuple[Point, Crowd]]:
    points = ((board.point(seat, key, step), key) for key, step in enumerate(steps))
    return [(point, ((seat, key),)) for point, key in points if point]


@lru_cache(maxsize=4096)
def _at(board: Board, point: Point, crowd: Crowd) -> list[Piece]:
    spots = board.spread(point, len(crowd))
    return [
        Piece(seat, key, *spot, board.piece_label(seat, key))
        for (seat, key), spot in zip(crowd, spots, strict=True)
    ]
