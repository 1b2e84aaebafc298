"""Template context for a board with its pieces."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import Piece

from .scene import ShownMotion, signs_of

# The radius that token.html draws.
TOKEN_RADIUS = 10
# A game without a board has a strip for its caption and its result.
NO_BOARD = (600, 360)


def board_context(
    setup: Setup, position: Any, viewer_seat: int = 0, motions: Iterable[ShownMotion] = ()
) -> dict[str, Any]:
    moved = {(motion["seat"], motion["piece"]) for motion in motions}
    presenter, sides = setup.presenter, setup.sides
    angle = round(90 * presenter.facing(viewer_seat))
    width, height = (presenter.width, presenter.height) if presenter.template else NO_BOARD
    pieces = {piece[:2]: piece for piece in presenter.pieces(position)}
    return {
        "game": setup.game.name,
        "template": presenter.template,
        "overlay": presenter.overlay,
        "caption": presenter.caption(position),
        "signs": signs_of(setup, position),
        "setup": setup,
        "width": width,
        "height": height,
        "centre": (width / 2, height / 2),
        "angle": angle,
        "upright": -angle,
        "radius": presenter.piece_radius,
        "zoom": round(presenter.piece_radius / TOKEN_RADIUS, 2),
        "sides": sides,
        "pieces": [
            (_attributes(piece, name in moved), sides[piece.seat], piece.label)
            for name, piece in pieces.items()
        ],
        "lines": [
            (sides[seat], [pieces[seat, key] for key in keys])
            for kind, seat, keys in presenter.marks(position)
            if kind == "line"
        ],
    }


def _attributes(piece: Piece, has_moved: bool) -> str:
    """Written here, because a template takes ten times as long over a board's many numbers."""
    seat, key, x, y, scale, _ = piece
    place, last = f"translate({x} {y}) scale({scale})", " data-last" if has_moved else ""
    return SafeString(
        f'data-seat="{seat:d}" data-piece="{escape(str(key))}"{last} transform="{escape(place)}"'
    )
