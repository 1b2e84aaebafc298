"""A fill that a browser cannot compute comes out black, so these look at the pixels."""

from io import BytesIO

import pytest
from PIL import Image

from .playing import expect_started

BLACK = (0, 0, 0)
PAPER = (255, 250, 240)
SIDES = [(217, 47, 54), (23, 133, 74), (247, 193, 34), (34, 102, 214)]
LADDER, SNAKE = (156, 98, 46), (232, 58, 48)


def colours_of(tab, selector):
    """Returns a reader of how much of the element is close to a colour."""
    image = Image.open(BytesIO(tab.reveal(selector).screenshot_as_png)).convert("RGB")
    area = image.width * image.height
    counts = image.getcolors(area)

    def share(wanted):
        def is_close(colour):
            return all(abs(a - b) <= 12 for a, b in zip(colour, wanted, strict=True))

        return sum(count for count, colour in counts if is_close(colour)) / area

    return share


@pytest.mark.parametrize(
    ("slug", "least"),
    [
        ("snakes-and-ladders", {PAPER: 0.05, LADDER: 0.001, SNAKE: 0.001}),
        ("ludo", {PAPER: 0.1, **dict.fromkeys(SIDES, 0.01)}),
        ("parchis", {PAPER: 0.1, **dict.fromkeys(SIDES, 0.01)}),
    ],
    ids=["snakes-and-ladders", "ludo", "parchis"],
)
def test_the_board_has_its_colours(tab, server, slug, least):
    tab.visit(f"{server.url}/games/{slug}/")
    expect_started(tab)
    share = colours_of(tab, "[data-board]")
    assert share(BLACK) < 0.001
    for colour, wanted in least.items():
        assert share(colour) > wanted, colour
