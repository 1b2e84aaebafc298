from board_arcade.engine.race.board import Spot
from board_arcade.engine.race.presenter import pieces_on


def spots_on(board, pieces):
    """Every piece's spot in the shape of `pieces`, with None for one that has left the board."""
    drawn = {piece[:2]: Spot(*piece[2:5]) for piece in pieces_on(board, pieces)}
    return [[drawn.get((seat, key)) for key in range(len(own))] for seat, own in enumerate(pieces)]
