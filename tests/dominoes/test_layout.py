from itertools import combinations
from math import cos, dist, radians, sin

import pytest

from board_arcade.dominoes import layout
from board_arcade.dominoes.game import Dominoes
from board_arcade.dominoes.state import TILES, Table


def box_of(piece):
    length, breadth = 40 * piece.scale, 19.5 * piece.scale
    across, down = (breadth, length) if piece.angle % 180 else (length, breadth)
    return piece.x - across, piece.y - down, piece.x + across, piece.y + down


def assert_apart_on_the_table(pieces):
    boxes = list(map(box_of, pieces))
    assert all(x >= 5 and y >= 5 and r <= 595 and b <= 585 for x, y, r, b in boxes)
    for a, b in combinations(boxes, 2):
        assert min(a[2], b[2]) - max(a[0], b[0]) <= 0 or min(a[3], b[3]) - max(a[1], b[1]) <= 0


@pytest.mark.parametrize("lead", range(28))
def test_all_28_tiles_fit_at_full_size_wherever_the_lead_is(lead):
    assert_apart_on_the_table([layout.in_line((6, 1), at) for at in range(-lead, 28 - lead)])


@pytest.mark.parametrize("tile", [(6, 1), (1, 6)])
def test_a_tiles_left_number_lies_towards_the_left_end_also_round_a_bend(tile):
    for place in range(-27, 28):
        piece = layout.in_line(tile, place)
        turn, half = radians(piece.angle), layout.CELL / 2
        high = piece.x - half * cos(turn), piece.y - half * sin(turn)
        assert dist(high, layout.cell(2 * place + (tile[0] < tile[1]))) < 0.01
        assert dist(layout.cell(2 * place + 1), layout.cell(2 * place + 2)) == layout.CELL


@pytest.mark.parametrize(("seats", "most"), [(2, 21), (3, 14), (4, 7)])
def test_the_largest_hands_lie_apart_also_when_all_are_shown(seats, most):
    presenter = Dominoes().set_up({}, seats).presenter
    for count in range(1, most + 1):
        state = Table(0, (0,) * seats, (TILES[:count],) * seats, line=((6, 6),))
        assert_apart_on_the_table([piece for piece in presenter.pieces(state) if piece.picture])


def test_between_equal_ends_a_tile_takes_one_tap():
    presenter = Dominoes().set_up({}, 2).presenter
    state = Table(0, (0, 0), (((6, 3), (2, 1)), ((1, 0),)), line=((6, 6),))
    left, right = presenter.steps(state)
    assert (left.keys, left.to, right.keys, right.remark) == (["t63"], None, (), "other end")
