"""Old browsers, simulated by misspelling in the CSS whatever they do not know."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.old_browsers import OLDEST_SUPPORTED, TOO_OLD, misspell
from tests.support.pages import DESKTOP
from tests.support.playing import ROLL, expect_table

ACCENT = "rgb(70, 52, 184)"
THEME = """table => "page surface text muted line accent on-accent danger board".split(" ")
    .map(name => {
        table.style.color = `var(--ba-${name})`;
        return getComputedStyle(table).color;
    }).concat(getComputedStyle(document.body).backgroundColor)"""
SET_THEME = "theme => document.documentElement.dataset.baTheme = theme"


def themes(page):
    """The theme's colours for each scheme of the device and each value of `data-ba-theme`."""
    found = {}
    for device in ("dark", "light"):
        page.emulate_media(color_scheme=device)
        for theme in ("dark", "light", ""):
            page.evaluate(SET_THEME, theme)
            found[device, theme] = page.locator("[data-table]").evaluate(THEME)
    return found


def colours(page, *selectors):
    """What is painted at the middle of the first of each."""
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    boxes = [page.locator(selector).first.bounding_box() for selector in selectors]
    return [picture.getpixel((b["x"] + b["width"] / 2, b["y"] + b["height"] / 2)) for b in boxes]


def test_the_oldest_supported_browsers_get_the_same_colours_and_two_columns(visit, server):
    page = visit(f"{server.url}/games/ludo/", viewport=DESKTOP)
    parts = ['[data-square="3"]', ".ba-cross-star", ".ba-cross-lane"]
    modern_themes, modern = themes(page), colours(page, *parts)
    assert modern_themes["dark", ""] == modern_themes["light", "dark"] != modern_themes["light", ""]

    misspell(page, OLDEST_SUPPORTED)
    page.reload()
    expect_table(page, after=0)
    assert themes(page) == modern_themes
    track, star, lane = colours(page, *parts)
    assert [track, star] == modern[:2]
    assert track == (255, 250, 240)
    assert max(star) < 140
    assert lane == pytest.approx(modern[2], abs=30)
    roll = page.locator(ROLL)
    expect(roll).to_have_css("background-image", f"linear-gradient({ACCENT}, {ACCENT})")
    expect(page.locator(".ba-piece text").first).to_have_css("user-select", "none")
    expect(page.locator(".ba-too-old")).to_be_hidden()
    board = page.locator("[data-board]").bounding_box()
    assert board["x"] + board["width"] < roll.bounding_box()["x"]
    assert 600 < board["height"] < DESKTOP["height"] - board["y"]


def test_an_older_browser_is_told_so_legibly(visit, server):
    page = visit("about:blank", java_script_enabled=False)
    misspell(page, TOO_OLD)
    page.goto(f"{server.url}/games/ludo/")
    sentence = page.get_by_text("This browser is too old")
    expect(sentence).to_be_in_viewport()
    expect(sentence).to_have_css("color", "rgb(35, 40, 59)")
    expect(sentence).to_have_css("background-color", "rgb(247, 193, 34)")
    # It has no script, and no way to tell the CSS so.
    expect(page.locator(".ba-sound")).to_have_css("visibility", "hidden")
