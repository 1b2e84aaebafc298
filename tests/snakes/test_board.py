import gzip
import math
import re
from itertools import accumulate, combinations, pairwise
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string

from board_arcade.engine.race.rules import WALK, Travel
from board_arcade.snakes.board import SnakesBoard
from board_arcade.snakes.layouts import STANDARD
from board_arcade.snakes.rules import CLIMB, SLIDE
from tests.support.spots import spots_on

BOARD = SnakesBoard("YABC")


@pytest.fixture(scope="module")
def markup():
    return render_to_string(BOARD.template, {"art": BOARD.art()})


@pytest.fixture(scope="module")
def drawing(markup):
    return ElementTree.fromstring(markup)


def square_at(x, y):
    """Worked out apart from the board's own code."""
    row, column = 9 - int(y // 60), int(x // 60)
    assert row in range(10)
    assert column in range(10)
    return row * 10 + (10 - column if row % 2 else column + 1)


def pairs(text):
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", text)]
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def lines(path):
    """The corners of each line in a path made of "M x y l dx dy ..." runs."""
    return [
        list(accumulate(pairs(run), lambda a, b: (a[0] + b[0], a[1] + b[1])))
        for run in path.get("d").split("M")[1:]
    ]


def backbone(snake):
    """The middle of the drawn body, from head to tail."""
    (outline,) = lines(snake.find("*[@data-body]"))
    across = zip(outline[: len(outline) // 2], reversed(outline), strict=False)
    return [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in across]


@pytest.mark.parametrize(
    ("square", "column", "row"), [(1, 0, 9), (10, 9, 9), (11, 9, 8), (20, 0, 8), (100, 0, 0)]
)
def test_rows_wind_from_bottom_left_to_top_left(square, column, row):
    x, y = BOARD.point(0, 0, square)
    assert (x // 60, y // 60) == (column, row)


def test_every_tile_number_and_counter_is_on_its_square(drawing):
    def place(element):
        return square_at(float(element.get("x")), float(element.get("y")))

    squares = list(range(1, 101))
    tiles = drawing.findall("*[@data-square]")
    numbers = drawing.find("*[@class='ba-snakes-numbers']")
    assert [place(tile) for tile in tiles] == squares
    assert [int(tile.get("data-square")) for tile in tiles] == squares
    assert [place(number) for number in numbers] == squares
    assert [int(number.text) for number in numbers] == squares
    assert [square_at(*BOARD.point(0, 0, square)) for square in squares] == squares


@pytest.mark.parametrize(
    ("mark", "jumps"), [("data-ladder", STANDARD.ladders), ("data-snake", STANDARD.snakes)]
)
def test_nothing_is_drawn_that_the_rules_lack(drawing, mark, jumps):
    drawn = [group.get(mark) for group in drawing.findall(f"*[@{mark}]")]
    assert drawn == [f"{origin}-{target}" for origin, target in jumps.items()]


@pytest.mark.parametrize(("foot", "top"), STANDARD.ladders.items())
def test_both_rails_join_the_squares_of_a_ladder(drawing, foot, top):
    rails = lines(drawing.find(f"*[@data-ladder='{foot}-{top}']/*[@class='ba-ladder-rail']"))
    assert [[square_at(*end) for end in rail] for rail in rails] == [[foot, top]] * 2


@pytest.mark.parametrize(("head", "tail"), STANDARD.snakes.items())
def test_a_snake_lies_from_its_head_square_to_its_tail_square(drawing, head, tail):
    snake = drawing.find(f"*[@data-snake='{head}-{tail}']")
    (face,) = pairs(snake.find("*[@data-head]").get("transform"))
    body = backbone(snake)
    assert [square_at(*point) for point in (face, body[0], body[-1])] == [head, head, tail]


@pytest.mark.parametrize(("head", "tail"), STANDARD.snakes.items())
def test_a_slide_follows_the_drawn_body(drawing, head, tail):
    body = backbone(drawing.find(f"*[@data-snake='{head}-{tail}']"))
    *ride, end = BOARD.path(Travel(SLIDE, 0, 0, head, tail))
    assert end == BOARD.point(0, 0, tail)
    assert len(ride) > 8
    for point in ride:
        assert min(math.dist(point, bone) for bone in body) < 3


@pytest.mark.parametrize(("foot", "top"), STANDARD.ladders.items())
def test_a_climb_goes_straight_to_the_top(foot, top):
    route = [BOARD.point(0, 0, foot), *BOARD.path(Travel(CLIMB, 0, 0, foot, top))]
    assert route[-1] == BOARD.point(0, 0, top)
    length = sum(math.dist(a, b) for a, b in pairwise(route))
    assert length == pytest.approx(math.dist(route[0], route[-1]), abs=0.1)


@pytest.mark.parametrize(("origin", "target"), [(0, 4), (8, 13), (98, 100)])
def test_a_walk_visits_each_square(origin, target):
    route = BOARD.path(Travel(WALK, 2, 0, origin, target))
    assert [square_at(*point) for point in route] == list(range(origin + 1, target + 1))


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_counters_on_one_square_stay_inside_it_and_apart(count):
    for square in range(1, 101):
        spots = [spot for (spot,) in spots_on(BOARD, ((square,),) * count)]
        radius = BOARD.piece_radius * spots[0].scale
        assert radius > 11
        for x, y, _ in spots:
            assert square_at(x - radius, y - radius) == square_at(x + radius, y + radius) == square
        for a, b in combinations(spots, 2):
            assert math.dist(a[:2], b[:2]) >= 2 * radius


def test_each_seat_waits_in_its_own_place_below_the_grid():
    spots = [spot for (spot,) in spots_on(BOARD, ((0,),) * 4)]
    for _, y, scale in spots:
        assert scale == 1
        assert 600 + BOARD.piece_radius <= y <= BOARD.height - BOARD.piece_radius
    for a, b in combinations(spots, 2):
        assert math.dist(a[:2], b[:2]) > 2 * BOARD.piece_radius


def test_a_counter_carries_the_letter_of_its_seat():
    assert [BOARD.piece_label(seat, 0) for seat in range(4)] == list("YABC")


def test_the_markup_is_small_and_safe_to_embed_twice(markup):
    assert len(gzip.compress(markup.encode())) < 8000
    assert not re.search(r"<style|<defs| style=| id=", markup)
