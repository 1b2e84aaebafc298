"""Makes Chromium read the CSS as an old browser would, by misspelling what that does not know."""

import re

# What at least one of Safari 15.4, Chrome 100 and Firefox 115 lacks.
OLDEST_SUPPORTED = (
    r"light-dark|color-mix|oklch|container|cqw|svh|:has|scripting|\bzoom(?=:)|(?<!-)user-select"
)
TOO_OLD = rf"{OLDEST_SUPPORTED}|@layer|:is|:where"


def misspell(page, unknown):
    """Applies from the page's next load on."""

    def answer(route):
        css = re.sub(unknown, r"\g<0>x", route.fetch().text())
        route.fulfill(body=css, content_type="text/css")

    page.route("**/*.css", answer)
