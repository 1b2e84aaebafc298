"""A browser's one tab. Whatever looks for something waits until it is there."""

from contextlib import contextmanager

from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.support.servers import wait_until

_FIND = """
const [selector, words] = arguments;
const isShown = (node) => node.getClientRects().length && !node.closest("[inert]");
const says = (node) => words === null || node.textContent.trim().startsWith(words);
return [...document.querySelectorAll(selector)].find((node) => isShown(node) && says(node));
"""

_CENTRE = "scrollBy(0, arguments[0].getBoundingClientRect().y + arguments[1] - innerHeight / 2)"

_TAKE_ERRORS = """
// A test that was skipped has opened no page.
if (["blank", "/robots.txt"].includes(location.pathname)) return "";
const { errors = "" } = sessionStorage;
delete sessionStorage.errors;
return window.spy ? errors : `${location} has no spy to note its errors.`;
"""


class Tab:
    def __init__(self, driver):
        self.driver, self.frame = driver, None

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait_for(self, expression, *arguments):
        __tracebackhide__ = True
        return self._wait(f"return {expression}", arguments, expression)

    def find(self, selector, words=None):
        """The first element on show that matches, and whose text begins with `words`."""
        __tracebackhide__ = True
        return self._wait(_FIND, (selector, words), f"{selector} {words or ''}")

    def _wait(self, script, arguments, wanted):
        __tracebackhide__ = True
        try:
            return wait_until(lambda: self.run(script, *arguments))
        except AssertionError:
            seen = self.run(
                "return [location.href, sessionStorage.errors, document.body.innerText]"
            )
            raise AssertionError(f"Waited in vain for {wanted}. The page has {seen}") from None

    def read(self, selector):
        """Waits for words. A driver's own `text` is empty while an element fades in."""
        return self.wait_for("document.querySelector(arguments[0])?.textContent.trim()", selector)

    def reveal(self, selector, words=None):
        element = self.find(selector, words)
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element)
        if self.frame:
            self._scroll_page_to(element)
        return element

    def _scroll_page_to(self, element):
        """WebKit lets no frame scroll another site's page, and its click would then hit nothing."""
        y = self.run("return arguments[0].getBoundingClientRect().y", element)
        self.driver.switch_to.default_content()
        self.run(_CENTRE, self.frame, y)
        self.driver.switch_to.frame(self.frame)

    def click(self, selector, words=None):
        """With the browser's own mouse."""
        self.reveal(selector, words).click()

    def click_at(self, selector):
        """On whatever is at its centre. Drivers refuse to click an SVG group itself."""
        box = self.run(
            "return arguments[0].getBoundingClientRect().toJSON()", self.reveal(selector)
        )
        mouse = ActionBuilder(self.driver, duration=0)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.pointer_action.move_to_location(round(x), round(y)).click()
        mouse.perform()

    def press(self, label):
        self.click("button", label)

    def visit(self, url):
        self.driver.get(url)

    def become(self, guest, server):
        self.visit(f"{server.url}/robots.txt")
        self.driver.add_cookie(guest.cookie)

    @contextmanager
    def in_frame(self):
        self.frame = self.find("iframe")
        self.driver.switch_to.frame(self.frame)
        try:
            yield
        finally:
            self.frame = None
            self.driver.switch_to.default_content()

    def take_errors(self):
        """What the spy has noted on this page's origin, and in its frame."""
        errors = self.run(_TAKE_ERRORS)
        if self.run("return document.querySelector('iframe')"):
            with self.in_frame():
                errors += self.run(_TAKE_ERRORS)
        return errors

    def forget(self, server):
        """Starting a browser again would take longer than most tests."""
        self.visit(f"{server.url}/robots.txt")
        self.run("localStorage.clear(); sessionStorage.clear()")
        self.driver.delete_all_cookies()
