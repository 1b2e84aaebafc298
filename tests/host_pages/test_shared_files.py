"""Every tag names the same script and stylesheet, which must leave the rest of a page alone."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import expect_table

# Of its selectors, those that could match outside the arcade's own elements.
UNSCOPED = """() => {
    const selectorsOf = rule => rule instanceof CSSKeyframesRule ? []
        : rule instanceof CSSPageRule ? ["@page"]
        : [rule.selectorText ?? [], ...[...rule.cssRules ?? []].map(selectorsOf)].flat(9);
    const sheet = [...document.styleSheets].find(each => each.href.endsWith("arcade.css"));
    return selectorsOf(sheet).filter(each => !/\\.ba\\b|board-arcade-|data-ba-theme/.test(each));
}"""
BORROW_NAMES = """() => {
    document.querySelector("footer").className = "ba-site-header ba-brand ba-site-links";
}"""
BOARD_PAINT = """nodes => nodes.map(node => {
    const { fill, stroke, strokeWidth, opacity, font, display } = getComputedStyle(node);
    return [fill, stroke, strokeWidth, opacity, font, display].join();
})"""
ADD_A_LATER_TAGS_LINK = """() => new Promise(onload => {
    const link = document.querySelector("link[href$='arcade.css']").cloneNode();
    document.body.append(Object.assign(link, { onload: () => onload() }));
})"""


def test_two_tags_share_their_files_and_style_nothing_of_the_hosts(visit, server):
    page = visit(f"{server.url}/fresh/everything/", cold=True)
    expect_table(page, after=0)
    urls = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    code = [url.partition("/board_arcade/")[2] for url in urls if url.endswith((".js", ".css"))]
    assert sorted(code) == ["css/arcade.css", "js/fit.js", "js/main.js", "ludo/board.css"]
    assert page.evaluate(UNSCOPED) == []
    page.evaluate(BORROW_NAMES)
    expect(page.locator("footer")).to_have_css("display", "block")


@pytest.mark.parametrize("slug", ["snakes-and-ladders", "ludo", "four-in-a-row", "backgammon"])
def test_a_later_tag_does_not_repaint_an_earlier_board(visit, server, slug):
    page = visit(f"{server.url}/fresh/game/?slug={slug}")
    expect_table(page, after=0)
    drawn = page.locator("[data-table] svg, [data-table] svg *")
    before = drawn.evaluate_all(BOARD_PAINT)
    page.evaluate(ADD_A_LATER_TAGS_LINK)
    assert drawn.evaluate_all(BOARD_PAINT) == before
