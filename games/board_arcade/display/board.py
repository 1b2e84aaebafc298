"""Template context for a board with its pieces."""

from typing import Any

from board_arcade.engine.game import Setup
from board_arcade.engine.rules import Position

# The radius that token.html draws.
TOKEN_RADIUS = 10


def board_context(setup: Setup, position: Position, viewer_seat: int = 0) -> dict[str, Any]:
    board, sides = setup.board, setup.sides
    angle = 90 * board.facing(viewer_seat)
    return {
        "template": board.template,
        "art": board.art(),
        "width": board.width,
        "height": board.height,
        "centre": (board.width // 2, board.height // 2),
        "angle": angle,
        "upright": -angle,
        "radius": board.piece_radius,
        "zoom": round(board.piece_radius / TOKEN_RADIUS, 2),
        "pieces": [
            {
                "seat": seat,
                "piece": piece,
                "side": sides[seat],
                "label": board.piece_label(seat, piece),
                "spot": spot,
            }
            for seat, spots in enumerate(board.spots(position.pieces))
            for piece, spot in enumerate(spots)
        ],
    }
