"""What a player waits for on a slow line, in Chromium. Only the DOM and the network are watched."""

import shutil
from contextlib import contextmanager
from statistics import median

import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import launch_options
from tests.support.pages import PHONE

from .relay import Relay
from .runs import RELEASE, new_site

# In seconds. The first is so long that all the CPU on the way adds only a fraction of one.
LONG_TRIP, MOBILE_TRIP = 1, 0.3
TAPS = 3
ROLL, MOVE = "[data-roll][aria-disabled=false]", ".ba-move"
OWN_PIECES = ".ba-piece[data-seat='0']"
# Each has a listing, what its player is about to do, the button for that, and what should stir.
RESPONSES = {
    "a disc of Four in a Row moves": ("four-in-a-row", "choice", MOVE, OWN_PIECES),
    "a piece of Ludo moves": ("ludo", "choice", MOVE, OWN_PIECES),
    "Ludo's die tumbles": ("ludo", "roll", ROLL, "[data-die]"),
}

ROLL_AT_ONCE = """
// The script must not give up on its socket just because this line is slower than any real one.
const { setTimeout, fetch, WebSocket } = window;
window.setTimeout = (call, ms, ...rest) => setTimeout(call, ms >= 1000 ? 5 * ms : ms, ...rest);

const hear = (text) => {
    if (/"after\\\\?": ?[1-9]/.test(text)) window.rolledAt ??= performance.now();
};
window.fetch = async (...request) => {
    const response = await fetch(...request);
    response.clone().text().then(hear, () => {});
    return response;
};
window.WebSocket = class extends WebSocket {
    constructor(...address) {
        super(...address);
        this.addEventListener("message", ({ data }) => hear(data));
    }
};

// A made-up submit does nothing until the page's script is there to take it.
const tapping = setInterval(() => {
    const submitter = document.querySelector("[data-roll][aria-disabled=false]");
    const tap = new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter });
    if (submitter && !submitter.form.dispatchEvent(tap)) clearInterval(tapping);
}, 10);
"""

TIME_A_TAP = """async ([button, watched]) => {
    const look = () => [...document.querySelectorAll(watched)]
        .map(node => [node.dataset.face, getComputedStyle(node).transform]).sort().join();
    const before = look();
    await new Promise(resume => setTimeout(resume, 300));
    if (look() !== before) throw new Error("It stirs without a tap.");
    const start = performance.now();
    document.querySelector(button).click();
    do {
        await new Promise(requestAnimationFrame);
        if (performance.now() - start > 10000) throw new Error("Nothing came of the tap.");
    } while (look() === before);
    return performance.now() - start;
}"""


def trips(taps=TAPS):
    with _chromium() as browser:
        for name, commit in (("This checkout", None), (f"Release {RELEASE}", RELEASE)):
            with new_site(commit) as site, Relay(site.port) as relay:
                print(f"{name}, from a cold cache to the first roll's result:")
                for slug in ("snakes-and-ladders", "ludo"):
                    # The first visit warms the server up.
                    _first_roll(browser, relay, slug, 0)
                    seconds, requests = _first_roll(browser, relay, slug, LONG_TRIP)
                    print(f"  {slug}: {seconds / LONG_TRIP:.1f} round trips, {requests} requests")
                print(f"{name}, from a tap, with round trips of {1000 * MOBILE_TRIP:.0f} ms:")
                staged = site.stage(*((x[0], taps, 6, x[1]) for x in RESPONSES.values()))
                for (what, (_, _, *parts)), tables in zip(RESPONSES.items(), staged, strict=True):
                    times = [_tap(browser, relay, table, parts) for table in tables]
                    print(f"  {median(times):.0f} ms until {what}")


@contextmanager
def _chromium():
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not path:
        pytest.skip("It needs `chromium` on PATH.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options(playwright, path)) as browser,
    ):
        yield browser


def _first_roll(browser, relay, slug, round_trip):
    """The seconds that it took, and the requests that were sent meanwhile."""
    with browser.new_context(viewport=PHONE) as context:
        context.add_init_script(ROLL_AT_ONCE)
        page = context.new_page()
        relay.round_trip, relay.requests = round_trip, []
        page.goto(f"{relay.url}/games/{slug}/", wait_until="commit")
        page.wait_for_function("() => window.rolledAt", polling=100, timeout=60_000)
        end = page.evaluate("() => performance.timeOrigin + rolledAt") / 1000
        return end - relay.requests[0], sum(sent < end for sent in relay.requests)


def _tap(browser, relay, table, parts):
    with browser.new_context(viewport=PHONE) as context:
        context.add_cookies([{**table.cookie, "url": relay.url}])
        page = context.new_page()
        relay.round_trip = 0
        page.goto(relay.url + table.path)
        page.wait_for_selector("[data-table][data-connection=socket]:not([data-loading])")
        relay.round_trip = MOBILE_TRIP
        return page.evaluate(TIME_A_TAP, parts)
