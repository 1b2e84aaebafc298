"""Scrolls a page away from its table, and notes what scrolls it back."""

from playwright.sync_api import expect

_NOTE_SCROLLS = """() => {
    const { scrollIntoView } = Element.prototype;
    window.scrolls = [];
    Element.prototype.scrollIntoView = function (options) {
        scrolls.push(options.behavior);
        scrollIntoView.call(this, options);
    };
}"""


def scroll_down(page):
    """Past the table, on a page that is made long enough for that."""
    page.evaluate("document.body.style.paddingBottom = '400vh', scrollTo(0, innerHeight * 3)")
    return page


def note_scrolls(page):
    """Returns a reader of each scroll's `behavior`."""
    page.evaluate(_NOTE_SCROLLS)
    return lambda: page.evaluate("scrolls")


def expect_board_in_view(scope):
    for part in (".ba-stage", ".ba-controls"):
        expect(scope.locator(part)).to_be_in_viewport(ratio=0.99)
