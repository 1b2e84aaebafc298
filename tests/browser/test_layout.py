"""What fits on a screen, what a first visit weighs, and that nothing jumps."""

import pytest
from playwright.sync_api import expect

from tests.support.cataloguing import SLUGS
from tests.support.fitting import SCREENS, expect_a_fit
from tests.support.measures import shifts, transferred
from tests.support.playing import (
    MOVE,
    ROLL,
    button,
    expect_table,
    log_lines,
    open_settings,
    sit_at,
    table_url,
)
from tests.support.staging import Guest, awaits_choice, awaits_roll, is_over, stage

LONGEST_REMARK = "Yellow, makes a blockade"
LONGEST_LINE = (
    "Yellow rolled 6 and moved piece 4 from 48 to 54. That captured a piece of Green. "
    "That earns a count of 20."
)

BOXES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"


def is_crowded(match):
    return awaits_choice(match) and len(match.position.moves) == 4


def is_under_way(match):
    return match.actions > 8 and awaits_roll(match)


@pytest.mark.parametrize(
    ("slug", "until"), [(SLUGS[0], is_under_way), ("ludo", is_crowded), ("parchis", is_crowded)]
)
def test_the_board_the_controls_and_the_last_sentence_fit(visit, server, slug, until):
    guest = Guest()
    page = sit_at(visit, server, stage(slug, [guest], until=until), guest)
    for size in SCREENS:
        expect_a_fit(page, *size)

    if slug == "parchis":
        describe = "(nodes, text) => nodes.forEach(node => node.ariaDescription = text)"
        page.locator(".ba-move").evaluate_all(describe, LONGEST_REMARK)
        page.locator("[data-log] li").first.evaluate(
            "(node, text) => node.textContent = text", LONGEST_LINE
        )
        for size in SCREENS:
            expect_a_fit(page, *size)


def test_the_board_and_its_panel_grow_on_a_large_screen(visit, server):
    page = visit(f"{server.url}/games/ludo/")
    for width, height in [(2560, 1440), (3840, 2160)]:
        expect_a_fit(page, width, height)
        assert page.locator(ROLL).bounding_box()["height"] > height / 9


def test_a_table_keeps_its_shape_whatever_match_takes_the_opening_boards_place(visit, server):
    def shapes():
        for width, height in [(320, 568), (360, 640), (390, 844), (800, 600), (1280, 800)]:
            page.set_viewport_size({"width": width, "height": height})
            yield page.locator("[data-table], [data-board], .ba-controls").evaluate_all(BOXES)

    guest = Guest()
    page = visit(f"{server.url}/games/ludo/", guest)
    opening = list(shapes())
    for options in [{"seats": 2}, {"seats": 3}, {"teams": True}]:
        page.goto(table_url(server, stage("ludo", [guest], until=awaits_choice, **options)))
        expect(button(page, "Hint")).to_be_visible()
        assert list(shapes()) == opening, options


def test_a_game_fits_a_frame_of_800_by_600(visit, server):
    page = visit(f"{server.url}/embed/snakes-and-ladders/", viewport={"width": 800, "height": 600})
    page.locator(ROLL).click()
    expect_table(page, after=4)
    expect_a_fit(page, 800, 600)


def test_nothing_scrolls_sideways_at_320_pixels(visit, server):
    ana, bo = Guest("Wilhelmina Wolfeschl"), Guest("Bo")
    matches = [
        stage("ludo", [ana, bo], start=False),
        stage("parchis", [ana], until=is_crowded),
        stage("ludo", [ana, bo], seats=2, until=is_over),
    ]
    paths = ["", "games/snakes-and-ladders/", *(f"games/{slug}/guide/" for slug in SLUGS)]
    page = visit(server.url, ana, viewport={"width": 320, "height": 568})
    for url in [*(table_url(server, m) for m in matches), *(f"{server.url}/{p}" for p in paths)]:
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, url


@pytest.mark.parametrize("slug", SLUGS)
def test_a_cold_board_is_light_and_nothing_shifts(visit, server, slug):
    page = visit(f"{server.url}/games/{slug}/", cold=True)
    expect_table(page, after=0)
    expect(button(page, "Got it")).to_be_visible()
    print(f"{slug}: {transferred(page) / 1000:.1f} KB")
    assert 20_000 < transferred(page) < 70_000
    assert shifts(page) == []

    before = button(page, "New game").bounding_box()
    page.locator(f"{ROLL}, {MOVE}").first.click()
    expect(log_lines(page).first).to_be_visible()
    expect(open_settings(page).get_by_role("group", name="Speed")).to_be_visible()
    assert button(page, "New game").bounding_box() == before
