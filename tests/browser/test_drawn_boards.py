"""What is drawn on a board, going by where the browser has put it."""

import re
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from board_arcade.snakes.layouts import STANDARD
from tests.support.browser_fixtures import DESKTOP, PHONE, visiting
from tests.support.looping import some
from tests.support.playing import expect_table, piece, sit_at, table_url
from tests.support.staging import Guest, awaits_choice, stage

SNAKES = "snakes-and-ladders"

pytestmark = pytest.mark.xdist_group("drawn boards")

# The square under a point of an element, going by where the browser has put both.
SQUARE_UNDER = """(node, { x, y }) => {
    const point = new DOMPoint(x, y).matrixTransform(node.getScreenCTM());
    const squares = [...document.querySelectorAll("[data-square]")];
    const within = (square) => point.matrixTransform(square.getScreenCTM().inverse());
    return Number(squares.find((each) => each.isPointInFill(within(each)))?.dataset.square ?? -1);
}"""
AT_ORIGINS = f"nodes => nodes.map(node => ({SQUARE_UNDER})(node, {{ x: 0, y: 0 }}))"
# The squares under the two points of each outline that lie farthest apart.
AT_ENDS = f"""paths => paths.map(path => {{
    const step = path.getTotalLength() / 200;
    const points = Array.from({{ length: 201 }}, (_, i) => path.getPointAtLength(step * i));
    const span = ([one, other]) => Math.hypot(one.x - other.x, one.y - other.y);
    const pairs = points.flatMap(one => points.map(other => [one, other]));
    const ends = pairs.reduce((best, pair) => span(pair) > span(best) ? pair : best);
    return ends.map(end => ({SQUARE_UNDER})(path, end)).sort((a, b) => a - b);
}})"""


@pytest.fixture(scope="module", params=["games", "standalone"])
def game(request, browser, server):
    """Snakes and Ladders before its first roll, for tests that only look."""
    with visiting(request) as visit:
        page = visit(f"{server.url}/{request.param}/{SNAKES}/", service_workers="block")
        expect_table(page, after=0)
        yield page


def at_both_widths(page):
    for viewport in (DESKTOP, PHONE):
        page.set_viewport_size(viewport)
        yield viewport


def paint(locator, part):
    colour = locator.evaluate("(node, part) => getComputedStyle(node)[part]", part)
    return [float(value) for value in re.findall(r"[\d.]+", colour)[:3]]


def jumps(game, kind):
    nodes = game.locator(f"[data-{kind}]")
    ends = nodes.evaluate_all("(nodes, kind) => nodes.map(node => node.dataset[kind])", kind)
    return dict(map(int, pair.split("-")) for pair in ends)


def test_your_counter_is_teal(game):
    red, green, blue = paint(piece(game, 0, 0).locator(".ba-token > circle"), "fill")
    assert min(green, blue) > 2 * red
    assert green == pytest.approx(blue, rel=0.2)


def test_numbered_rows_wind_from_bottom_left_to_top_left(game):
    boxes = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    squares = game.locator("[data-square]").evaluate_all(boxes)
    labels = game.locator(".ba-snakes-numbers text")
    expect(labels).to_have_text([str(number) for number in range(1, 101)])
    first, pitch = squares[0], squares[1]["x"] - squares[0]["x"]
    assert pitch > 0
    for index, (box, label) in enumerate(zip(squares, labels.evaluate_all(boxes), strict=True)):
        row, along = divmod(index, 10)
        column = 9 - along if row % 2 else along
        wanted = (first["x"] + column * pitch, first["y"] - row * pitch)
        assert (box["x"], box["y"]) == pytest.approx(wanted, abs=1)
        assert box["left"] < label["x"] + label["width"] / 2 < box["right"]
        assert box["top"] < label["y"] + label["height"] / 2 < box["bottom"]


def test_brown_ladders_lead_up_and_red_snakes_down(game):
    ladders, snakes = jumps(game, "ladder"), jumps(game, "snake")
    assert (ladders[3], snakes[17]) == (22, 4)
    assert (ladders, snakes) == STANDARD
    assert all(foot < top for foot, top in ladders.items())
    assert all(head > tail for head, tail in snakes.items())
    for rail in some(game.locator(".ba-ladder-rail").all()):
        red, green, blue = paint(rail, "stroke")
        assert red > green > max(blue, red / 2)
    for body in some(game.locator("[data-snake] [data-body]").all()):
        red, green, blue = paint(body, "fill")
        assert red > 2 * max(green, blue)


def test_the_drawn_snakes_and_ladders_join_the_squares_of_the_rules(game):
    for _ in at_both_widths(game):
        rails = game.locator("[data-ladder] .ba-ladder-rail").evaluate_all(AT_ENDS)
        assert dict(rails) == STANDARD.ladders
        heads = game.locator("[data-snake] [data-head]").evaluate_all(AT_ORIGINS)
        tails = [ends[0] for ends in game.locator("[data-snake] [data-body]").evaluate_all(AT_ENDS)]
        assert dict(zip(heads, tails, strict=True)) == STANDARD.snakes


@pytest.mark.parametrize("slug", ["ludo", "parchis"])
def test_the_drawn_stars_are_the_safe_squares_of_the_rules(visit, server, slug):
    match = stage(slug, [Guest()])
    page = visit(table_url(server, match))
    safe = sorted(match.setup.rules.track.safe_squares)
    for _ in at_both_widths(page):
        symbols = page.locator(".ba-cross-star, .ba-cross-emblem")
        assert sorted(symbols.evaluate_all(AT_ORIGINS)) == safe
    marked = page.locator("[data-safe]").evaluate_all("all => all.map(n => +n.dataset.square)")
    assert sorted(marked) == safe


@pytest.mark.parametrize("slug", [SNAKES, "ludo", "parchis"])
def test_every_seat_can_be_told_apart_without_colour(visit, server, slug):
    page = visit(table_url(server, stage(slug, [Guest()])), viewport=DESKTOP)
    # One grey for all, since two colours may be equally dark, and one place on a bare board.
    page.locator(".ba-token").evaluate_all(
        """tokens => tokens.forEach(({ style }) => {
            style.setProperty("--ba-side", "#999");
            style.setProperty("--ba-on-side", "#000");
        })"""
    )
    board = page.locator("[data-board]")
    pictures = []
    for number in range(4):
        piece(page, number, 0).evaluate(
            """piece => {
                const board = piece.ownerSVGElement;
                for (const node of board.querySelectorAll("*")) node.style.visibility = "hidden";
                for (const node of piece.querySelectorAll("*")) node.style.visibility = "visible";
                // As a style, because each push sets the attribute anew.
                piece.style.transform = "translate(300px, 300px)";
            }"""
        )
        pictures.append(Image.open(BytesIO(board.screenshot())).convert("L"))
    for one, other in combinations(pictures, 2):
        assert sum(ImageChops.difference(one, other).histogram()[64:]) > 40


def test_a_movable_piece_glows_without_the_filters_that_safari_ignores(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=awaits_choice)
    page = sit_at(visit, server, match, guest)
    page.locator("[data-board] *").evaluate_all(
        """nodes => nodes.forEach(node => {
            node.style.filter = "none";
            node.style.visibility = node.closest("[data-movable]") ? "visible" : "hidden";
        })"""
    )
    picture = Image.open(BytesIO(page.locator("[data-board]").screenshot())).convert("RGB")
    colours = picture.getcolors(picture.width * picture.height)
    assert sum(count for count, (r, g, b) in colours if r > 240 and g > 200 and b < 100) > 100
