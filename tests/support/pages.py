"""Lends browser pages to tests, and takes back those that can be made as good as new.

A page that has the scripts cached and compiled opens a table for half the work.
"""

from playwright.sync_api import Page

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 30_000
MOST_SPARES = 6

# So that no test races the script's limit on a request. tests/script checks that limit.
_NEVER_TIME_OUT = """{
    const { abort } = AbortController.prototype;
    AbortController.prototype.abort = function (reason) {
        if (reason?.name !== "TimeoutError") abort.call(this, reason);
    };
}"""

# So that no test races the script's limit on a double tap. Each click seems to come `tapGap`
# milliseconds after the one before.
_SPACE_CLICKS = """{
    let now = 0;
    window.tapGap = 1000;
    const stamp = event => Object.defineProperty(event, "timeStamp", { value: now += tapGap });
    addEventListener("click", stamp, true);
}"""

# What `wipe` or the next loan undoes. A page is closed if a test has used anything else.
_HARMLESS = (
    *("_", "locator", "get_by_", "expect_", "evaluate", "input_value", "url", "title", "request"),
    *("goto", "reload", "go_back", "keyboard", "mouse", "touchscreen"),
    *("set_viewport_size", "emulate_media"),
)


class _LentPage(Page):
    def __getattribute__(self, name):
        if not name.startswith(_HARMLESS):
            self._is_reusable = False
        return super().__getattribute__(name)


class Loan:
    """A page in a browser context of its own."""

    def __init__(self, browser, home, options):
        self.home, self.options, self.errors = home, options, []
        self.context = browser.new_context(viewport=PHONE, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_NEVER_TIME_OUT)
        self.context.add_init_script(_SPACE_CLICKS)
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.page = self.context.new_page()
        self.page.on("framenavigated", self._note)
        self.page.__class__ = _LentPage
        self.page._is_reusable = home is not None

    def _note(self, frame):
        if not _leaves_no_trace(frame.url, self.home, self.options):
            self.page._is_reusable = False

    def wipe(self):
        """Returns whether the page can be lent again."""
        page = self.page
        if not page._is_reusable or self.context.pages != [page]:
            return False
        page.goto(f"{self.home}/robots.txt")
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.mouse.move(0, 0)
        self.context.clear_cookies()
        return True


def _leaves_no_trace(url, home, options):
    has_worker = "/standalone/" in url and options.get("service_workers") != "block"
    return url == "about:blank" or (url.startswith(f"{home}/") and not has_worker)


class Pages:
    def __init__(self, browser):
        self.browser, self.spares = browser, []

    def lend(self, url, home, options):
        """Only a page that stays on the site at `home` is used again."""
        if url == "about:blank" or not _leaves_no_trace(url, home, options):
            home = None
        for loan in reversed(self.spares):
            if (loan.home, loan.options) == (home, options):
                self.spares.remove(loan)
                return loan
        return Loan(self.browser, home, options)

    def take_back(self, loan):
        if loan.wipe() and not loan.errors:
            self.spares.append(loan)
        else:
            loan.context.close()
        if len(self.spares) > MOST_SPARES:
            self.spares.pop(0).context.close()
