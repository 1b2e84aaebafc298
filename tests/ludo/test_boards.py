"""The drawings agree with the rules, and every piece on them can be seen."""

import math
import re
from html.parser import HTMLParser
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from board_arcade.engine.race.rules import CAPTURED, WALK, Travel
from board_arcade.ludo.game import EXTRA_COLOURS, VARIANTS, Ludo
from board_arcade.ludo.track import LUDO, PARCHIS, RETIRED, YARD, printed_number
from tests.support.looping import some
from tests.support.spots import spots_on

CENTRE = (300, 300)


class Drawing(HTMLParser):
    """A board's markup, read back as a browser would see it."""

    def __init__(self, board, upright=0):
        super().__init__()
        self.elements = []
        self.markup = render_to_string(board.template, {"art": board.art(), "upright": upright})
        self.feed(self.markup)
        self.squares = {int(e["data-square"]): e for e in self.having("data-square")}

    def handle_starttag(self, tag, attrs):
        self.elements.append(dict(attrs))

    def handle_data(self, data):
        if data.strip():
            self.elements[-1]["text"] = data

    def having(self, attribute):
        return [element for element in self.elements if attribute in element]

    def corners(self, square):
        values = numbers(self.squares[square]["d"])
        return list(zip(values[::2], values[1::2], strict=True))

    def square_at(self, point):
        (square,) = (s for s in self.squares if clearance(point, self.corners(s)) > 0)
        return square


def numbers(text):
    return [float(value) for value in re.findall(r"-?[\d.]+", text)]


def cross(origin, a, b):
    """Positive when `b` lies clockwise of `a` on screen, seen from `origin`."""
    return (a[0] - origin[0]) * (b[1] - origin[1]) - (a[1] - origin[1]) * (b[0] - origin[0])


def clearance(point, corners):
    """How far inside a convex outline `point` lies. Negative outside."""
    sign = math.copysign(1, cross(*corners[:3]))
    edges = pairwise([*corners, corners[0]])
    return min(sign * cross(a, b, point) / math.dist(a, b) for a, b in edges)


def turned(point, quarters):
    place = complex(point[0] - 300, point[1] - 300) * 1j**quarters
    return place.real, place.imag


def make_board(name, size, arms=None):
    variant = VARIANTS[name]
    colours = (*variant.colours, *EXTRA_COLOURS)[:size]
    return variant.board(variant.rules.tracks[size], colours, arms or range(size))


def assert_apart(board, spots):
    for a, b in combinations(spots, 2):
        assert math.dist(a[:2], b[:2]) >= 0.97 * board.piece_radius * (a.scale + b.scale)


@pytest.fixture(params=["ludo", "parchis"])
def name(request):
    return request.param


@pytest.fixture(params=[4, 6])
def size(request):
    """The number of arms."""
    return request.param


@pytest.fixture
def board(name, size):
    return make_board(name, size)


@pytest.fixture
def track(name, size):
    return VARIANTS[name].rules.tracks[size]


@pytest.fixture
def drawing(board):
    return Drawing(board)


def test_every_square_is_drawn_once(drawing, track):
    drawn = [int(element["data-square"]) for element in drawing.having("data-square")]
    assert sorted(drawn) == list(range(track.square_count))


def test_a_piece_stands_on_the_square_that_the_rules_name(board, drawing, track):
    for arm in range(track.arms):
        walked = tuple(drawing.square_at(board.point(arm, 0, step)) for step in range(track.home))
        assert walked == track.route(arm)


def test_consecutive_steps_are_neighbouring_squares(drawing, track):
    for arm in range(track.arms):
        for here, there in some(pairwise(track.route(arm))):
            assert set(drawing.corners(here)) & set(drawing.corners(there))


@pytest.mark.parametrize(("name", "direction"), [("ludo", 1), ("parchis", -1)])
def test_ludo_runs_clockwise_and_parchis_anticlockwise(board, track, direction):
    for seat in range(track.arms):
        ring = [board.point(seat, 0, step) for step in range(track.lane_start)]
        assert direction * sum(cross(CENTRE, a, b) for a, b in pairwise(ring)) > 0


def test_safe_squares_are_marked_and_carry_a_symbol(drawing, track):
    marked = {int(element["data-square"]) for element in drawing.having("data-safe")}
    places = re.findall(r'translate\(([\d. ]+)\)[^>]*(?:d="M0-12|><circle)', drawing.markup)
    points = [numbers(place) for place in places]
    with_symbol = {
        square
        for square in drawing.squares
        if any(clearance(point, drawing.corners(square)) > 0 for point in points)
    }
    assert marked == with_symbol == track.safe_squares


def test_starts_and_lanes_have_their_arms_colour(board, drawing, track):
    expected = {
        square: side.colour
        for arm, side in enumerate(board.colours)
        for square in (track.route(arm)[0], *track.route(arm)[track.lane_start :])
    }
    drawn = {s: e["data-colour"] for s, e in drawing.squares.items() if "data-colour" in e}
    assert drawn == expected


def test_parchis_prints_each_number_on_its_square_and_clear_of_a_lone_piece(size):
    board, track = make_board("parchis", size), PARCHIS[size]
    drawing = Drawing(board)
    printed = {}
    for text in some(drawing.having("text")):
        place = float(text["x"]), float(text["y"])
        square = drawing.square_at(place)
        printed[square] = int(text["text"])
        assert math.dist(place, board.layout.squares[square].point) > board.piece_radius + 7
    assert printed == {square: printed_number(track, square) for square in range(track.ring)}
    assert [printed[track.route(arm)[0]] for arm in range(size)] == [5, 22, 39, 56, 73, 90][:size]


def test_numbers_stay_upright_on_a_turned_board():
    for text in some(Drawing(make_board("parchis", 4), upright=-90).having("text")):
        assert text["transform"] == f"rotate(-90 {text['x']} {text['y']})"


@pytest.mark.parametrize(("name", "side"), [("ludo", -1), ("parchis", 1)])
def test_facing_brings_every_yard_to_the_same_bottom_corner(name, side, size):
    board = make_board(name, size)
    for seat in range(size):
        for piece in range(4):
            x, y = turned(board.point(seat, piece, YARD), board.facing(seat))
            assert side * x > (100 if size == 4 else 70)
            assert y > 100


def test_yards_without_a_seat_are_quieter(name):
    yards = Drawing(make_board(name, 4, (1, 3))).having("data-yard")
    assert [yard["data-yard"] for yard in yards] == [s.colour for s in VARIANTS[name].colours]
    assert [yard.get("class") == "ba-cross-vacant" for yard in yards] == [True, False] * 2


def test_yard_pieces_have_a_place_each(board, size):
    assert_apart(board, [spot for own in spots_on(board, ((YARD,) * 4,) * size) for spot in own])


def test_a_retired_piece_is_not_drawn(board, track):
    (spots,) = spots_on(board, ((track.home, track.home, RETIRED, RETIRED),))
    assert [spot is None for spot in spots] == [False, False, True, True]


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_home_pieces_stay_in_their_own_triangle(board, drawing, track, count):
    for seat, spots in enumerate(spots_on(board, ((track.home,) * count,) * track.arms)):
        lane_end = drawing.corners(track.route(seat)[-1])
        depth = min(turned(corner, board.facing(seat))[1] for corner in lane_end)
        half = depth * math.tan(math.pi / track.arms)
        triangle = [(0, 0), (half, depth), (-half, depth)]
        assert_apart(board, spots)
        for spot in spots:
            room = clearance(turned(spot, board.facing(seat)), triangle)
            assert room >= spot.scale * board.piece_radius


@pytest.mark.parametrize("count", range(2, 17))
def test_any_ludo_crowd_stays_visible_and_on_its_square(count, size):
    board, star = make_board("ludo", size), LUDO[size].safe_steps[1]
    count = count * size // 4
    spots = board.spread(board.point(0, 0, star), count)
    assert len(spots) == count
    assert_apart(board, spots)
    corners = Drawing(board).corners(star)
    assert all(clearance(spot, corners) > 0 for spot in spots)


def test_two_parchis_pieces_fit_side_by_side_on_every_square(size):
    board = make_board("parchis", size)
    drawing = Drawing(board)
    for square, (_, point, _) in some(board.layout.squares.items()):
        spots = board.spread(point, 2)
        assert_apart(board, spots)
        for spot in spots:
            room = clearance(spot, drawing.corners(square))
            assert room >= 0.9 * spot.scale * board.piece_radius


def test_rivals_on_one_square_are_spread(board, track):
    (first,), (second,) = spots_on(board, ((track.arm_length,), (0,)))
    assert_apart(board, [first, second])


def test_a_walk_visits_each_square_and_a_capture_goes_straight_back(board, track):
    steps = range(track.home - 2, track.home + 1)
    walk = board.path(Travel(WALK, 1, 2, track.home - 3, track.home))
    assert walk == [board.point(1, 2, step) for step in steps]
    assert board.path(Travel(CAPTURED, 1, 2, 20, YARD)) == [board.point(1, 2, YARD)]


def test_markup_suits_a_strict_policy_and_a_shared_page(drawing):
    assert not drawing.having("style")
    assert not drawing.having("id")
    assert "<style" not in drawing.markup


def test_the_cover_is_small_and_wordless(name):
    cover = Path(finders.find(Ludo().cover({"board": name})))
    picture = ElementTree.parse(cover).getroot()
    assert cover.stat().st_size < 8000
    assert picture.get("viewBox") == "0 0 640 400"
    assert not "".join(picture.itertext()).strip()


def test_the_guide_covers_the_options_of_its_board(name):
    guide = render_to_string(Ludo().guide({"board": name}))
    for option in Ludo.options:
        if not (option.choices or option.house_rule):
            offered = option.needs.get("board", name) == name
            assert (f"<h3>{option.label}</h3>" in guide) == offered
