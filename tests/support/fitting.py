"""Whether all that a player needs is on the screen at once."""

SCREENS = [(360, 640), (390, 844), (844, 390), (640, 360), (1280, 800), (800, 600)]
ESSENTIALS = (
    "[data-board], [data-die], [data-status], .ba-move:not(.ba-board-only), "
    "[data-hint], [data-log] li:first-child"
)
OUT_OF_SIGHT = """nodes => nodes.filter(node => {
    const { left, top, right, bottom, height } = node.getBoundingClientRect();
    const isCut = node.matches(".ba-move") && node.scrollHeight > node.clientHeight + 1;
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight + 0.5 || isCut
        || (node.matches(".ba-move") && height < 44);
}).map(node => node.outerHTML.slice(0, 90))"""


def expect_a_fit(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    hidden = page.locator(ESSENTIALS).evaluate_all(OUT_OF_SIGHT)
    assert not hidden, (width, height, hidden)
    board = page.locator("[data-board]").bounding_box()
    assert min(board["width"], board["height"]) >= 0.78 * min(width, height), (width, height)
