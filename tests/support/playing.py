"""Plays through a page's own buttons."""

from playwright.sync_api import expect

ROLL = "[data-roll][aria-disabled=false]"
MOVE = ".ba-move"
RESULT = ".ba-result"

# Runs in the page, because a round trip for each of several hundred taps is slow.
_KEEP_TAPPING = f"""table => {{
    const tap = () => table.querySelector('{MOVE}') ?? table.querySelector('{ROLL}');
    table.tapper = setInterval(() => tap()?.click(), 10);
}}"""


def table_in(scope):
    return scope.locator("[data-table]")


def table_url(server, match):
    return f"{server.url}/tables/{match.header.code}/"


def keep_tapping(scope):
    """Roll whenever possible and take the first move on offer, until `stop_tapping`."""
    table_in(scope).evaluate(_KEEP_TAPPING)


def stop_tapping(scope):
    table_in(scope).evaluate("table => clearInterval(table.tapper)")


def play_to_the_end(*scopes):
    """Returns the first screen's result line."""
    for scope in scopes:
        keep_tapping(scope)
    for scope in scopes:
        expect(table_in(scope)).to_have_attribute("data-stage", "over", timeout=240_000)
        stop_tapping(scope)
    return scopes[0].locator(f"{RESULT} h2").inner_text()
