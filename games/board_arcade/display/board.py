"""Template context for a board with its pieces."""

from collections.abc import Iterable
from typing import Any

from board_arcade.engine.contract.game import Setup

from .scene import ShownMotion

# The radius that token.html draws.
TOKEN_RADIUS = 10
# A game without a board has a strip for its caption and its result.
NO_BOARD = (600, 360)


def board_context(
    setup: Setup, position: Any, viewer_seat: int = 0, motions: Iterable[ShownMotion] = ()
) -> dict[str, Any]:
    moved = {(motion["seat"], motion["piece"]) for motion in motions}
    presenter, sides = setup.presenter, setup.sides
    angle = 90 * presenter.facing(viewer_seat)
    width, height = (presenter.width, presenter.height) if presenter.template else NO_BOARD
    pieces = {piece[:2]: piece for piece in presenter.pieces(position)}
    return {
        "game": setup.game.name,
        "template": presenter.template,
        "overlay": presenter.overlay,
        "caption": presenter.caption(position),
        "art": presenter.art(),
        "width": width,
        "height": height,
        "centre": (width / 2, height / 2),
        "angle": angle,
        "upright": -angle,
        "radius": presenter.piece_radius,
        "zoom": round(presenter.piece_radius / TOKEN_RADIUS, 2),
        "sides": sides,
        "pieces": [(piece, sides[piece.seat], name in moved) for name, piece in pieces.items()],
        "lines": [
            (sides[seat], [pieces[seat, key] for key in keys])
            for kind, seat, keys in presenter.marks(position)
            if kind == "line"
        ],
    }
