"""Template context for a board with its pieces."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from board_arcade.engine.contract.game import Setup, Side
from board_arcade.engine.contract.presenter import Piece

from .drawing import ShownMotion, owner

# The radius that token.html draws.
TOKEN_RADIUS = 10
# A game without a board has a strip for its caption and its result.
NO_BOARD = (600, 360)
NOBODYS = Side("grey", "circle", "")


def board_context(
    setup: Setup, position: Any, viewer_seat: int = 0, motions: Iterable[ShownMotion] = ()
) -> dict[str, Any]:
    """`position` must be the viewer's own view of it, if the game has secrets."""
    moved = {(motion["seat"], motion["piece"]) for motion in _ringed(list(motions))}
    presenter, sides = setup.presenter, (*setup.sides, NOBODYS)
    angle = round(90 * presenter.facing(viewer_seat))
    width, height = (presenter.width, presenter.height) if presenter.template else NO_BOARD
    pieces = {(owner(setup, piece.seat), piece.key): piece for piece in presenter.pieces(position)}
    return {
        "game": setup.game.name,
        "template": presenter.template,
        "overlay": presenter.overlay,
        "caption": presenter.caption(position),
        "lettering": list(presenter.lettering(position)),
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
            (_attributes(name[0], piece, name in moved), sides[piece.seat], piece)
            for name, piece in pieces.items()
        ],
        "lines": [
            (sides[seat], [pieces[seat, key] for key in keys])
            for kind, seat, keys in presenter.marks(position)
            if kind == "line"
        ],
    }


def _ringed(motions: list[ShownMotion]) -> list[ShownMotion]:
    """Those whose pieces are marked as the last to move. `rings.js` chooses in the same way."""
    if any("ring" in motion for motion in motions):
        return [motion for motion in motions if motion.get("ring")]
    return [motion for motion in motions if motion["kind"] != "flip"] or motions


def _attributes(seat: int, piece: Piece, has_moved: bool) -> str:
    """Written here, because a template takes ten times as long over a board's many numbers."""
    key, x, y, scale = piece[1:5]
    place, last = f"translate({x} {y}) scale({scale})", " data-last" if has_moved else ""
    return SafeString(
        f'data-seat="{seat:d}" data-piece="{escape(str(key))}"{last} transform="{escape(place)}"'
    )
