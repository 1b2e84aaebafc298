"""Plays through a page's own buttons."""

import re
from contextlib import contextmanager
from io import StringIO

from django.core.management import call_command
from playwright.sync_api import expect

from board_arcade.matches.state import Stage

from .servers import wait_until
from .sockets import request
from .staging import stored

ROLL = "[data-roll][aria-disabled=false]"
MOVE = ".ba-move"
RESULT = ".ba-result"
YOUR_TURN = "Your turn. Roll the dice."
RESULTS_FOR_TWO = ("You win!", "You came 2nd.")

# Runs in the page, because a round trip for each of several hundred taps is slow.
_KEEP_TAPPING = f"""table => {{
    const tap = () => table.querySelector('{MOVE}') ?? table.querySelector('{ROLL}');
    table.tapper = setInterval(() => tap()?.click(), 10);
}}"""

_FILM = """table => {
    const texts = selector => [...table.querySelectorAll(selector)].map(node => node.textContent);
    table.screens = [];
    new MutationObserver(() => table.querySelector("[data-moves]") && table.screens.push({
        after: Number(table.dataset.after),
        status: texts("[data-status]")[0],
        can_roll: table.querySelector("[data-roll]")?.ariaDisabled === "false",
        moves: texts(".ba-move"),
        clock: texts("[data-clock]:not([hidden])")[0] ?? null,
        die: [texts("[data-die-owner]")[0], +table.querySelector("[data-die]")?.dataset.face],
        scores: texts("[data-score]"),
        log: texts("[data-log] li"),
        reactions: texts("[data-bubble]"),
    })).observe(table, { attributeFilter: ["data-after"] });
}"""

_NOTE_NOTICES = """line => {
    line.said = [];
    new MutationObserver(records => line.said.push(
        ...records.flatMap(({ addedNodes }) => [...addedNodes].map(node => node.textContent))
    )).observe(line, { childList: true });
}"""

_NOTE_ANIMATIONS = """() => {
    const { animate } = Element.prototype;
    window.animated = [];
    Element.prototype.animate = function (...args) {
        window.animated.push(this.closest("[data-effects]") ? this.dataset.colour : "other");
        return Object.assign(animate.apply(this, args), { playbackRate: 20 });
    };
}"""

_RENDERED = """table => ({
    ...JSON.parse(table.querySelector("[data-config] script").textContent),
    is_saving: Boolean(table.querySelector("form[data-busy]")),
})"""

# Not `page.route`, which returns before Chromium has applied it to a page that is already open:
# a request that follows at once sometimes slips past.
_CATCH_NEXT = """path => {
    const realFetch = window.fetch;
    const request = { isCaught: false };
    window.fetch = (url, options) => {
        const isPoll = options?.body?.get("do") === "poll";
        if (isPoll || !String(url).split("?")[0].endsWith(path)) return realFetch(url, options);
        window.fetch = realFetch;
        request.isCaught = true;
        return new Promise((resolve, reject) => {
            request.lose = () => reject(new TypeError("Failed to fetch"));
            request.send = async () => {
                const response = await realFetch(url, options);
                await response.clone().arrayBuffer();
                resolve(response);
            };
        });
    };
    return request;
}"""


def table_in(scope):
    return scope.locator("[data-table]")


def table_url(server, match):
    return f"{server.url}/tables/{match.header.code}/"


def keep_tapping(scope):
    """Roll whenever possible and take the first move on offer, until `stop_tapping`."""
    table_in(scope).evaluate(_KEEP_TAPPING)


def stop_tapping(scope):
    table_in(scope).evaluate("table => clearInterval(table.tapper)")


def roll_once(scope):
    """Wait for the script, and make the first roll of a match against bots."""
    # A match that is already open leaves "seeding" by itself, as soon as its seed has arrived.
    expect(table_in(scope)).to_have_attribute("data-stage", re.compile("seeding|playing"))
    scope.locator(ROLL).click()
    expect_table(scope, connection="socket")
    expect(log_lines(scope).first).to_be_visible()


def shown_config(scope):
    return table_in(scope).evaluate(_RENDERED)


def play_a_round(scope):
    """Roll in Snakes and Ladders against three bots, and wait until they have rolled too.

    The round that opens a match may arrive as one catch-up, with no animation or sound.
    """
    after = int(table_in(scope).get_attribute("data-after"))
    scope.locator(ROLL).click()
    expect_table(scope, after=after + 4)
    expect(status(scope)).to_have_text(YOUR_TURN)


def start_a_guarded_round(scope, seats=4):
    """Roll in Snakes and Ladders, after which the page asks before the round is left."""
    expect_table(scope, after=0)
    scope.locator(ROLL).click()
    expect_table(scope, after=seats)


def play_to_the_end(*scopes):
    """Returns the first screen's result line."""
    for scope in scopes:
        keep_tapping(scope)
    for scope in scopes:
        expect(table_in(scope)).to_have_attribute("data-stage", "over", timeout=240_000)
        stop_tapping(scope)
    return scopes[0].locator(f"{RESULT} h2").inner_text()


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def open_settings(scope):
    """Opens the menu with the switches, unless it is open, and returns it."""
    menu = scope.locator("[data-settings]")
    if menu.get_attribute("open") is None:
        menu.locator("> summary").click()
    return menu


def resign(scope):
    button(scope, "Resign").click()
    button(scope.get_by_role("dialog"), "Resign").click()


def status(scope):
    return scope.locator("[data-status]")


def notice(scope):
    return scope.locator("[data-notice]")


def log_lines(scope):
    """Newest first."""
    return scope.locator("[data-log] li")


def seat(scope, number):
    """A seat's row in the lobby, or its chip beside the board."""
    return scope.locator(f"li[data-seat='{number}']")


def piece(scope, seat, number):
    return scope.locator(f".ba-piece[data-seat='{seat}'][data-piece='{number}']")


def expect_table(scope, **data):
    for name, value in data.items():
        expect(table_in(scope)).to_have_attribute(f"data-{name}", str(value))


def sit_at(visit, server, match, guest=None, **options):
    """Open a table and wait until it is live and has settled."""
    page = visit(table_url(server, match), guest, **options)
    expect_table(page, connection="socket")
    settle(page, match)
    return page


def settle(scope, match):
    """Wait until the page has sent its seed and drawn every change that is stored.

    A click is lost if its button is drawn anew between the press and the release.
    """

    def is_settled():
        now, page = stored(match), table_in(scope).evaluate(_RENDERED)
        owes_seed = now.stage in (Stage.LOBBY, Stage.SEEDING) and any(
            person.seed is None and person.number in page["people"] for person in now.seated()
        )
        return not (owes_seed or page["is_saving"] or page["update"]["revision"] < now.revision)

    wait_until(is_settled)


def act_as(guest, server, code, **fields):
    """A command from someone whose screen the test does not look at."""
    headers = {"Accept": "application/json"}
    answer = request(server, f"/tables/{code}/act/", guest, headers, **fields)
    assert answer.status == 200, answer.text


def refuse_sockets(page):
    page.route_web_socket("**/arcade-socket/", lambda socket: socket.close())


def hold_first(page, pattern):
    """Hold the first such request of a page that is yet to load. Returns a way to wait for it."""
    held = []
    page.route(pattern, lambda route: route.continue_() if held else held.append(route))
    # Playwright delivers events only during a call.
    return lambda: wait_until(lambda: page.evaluate("true") and held)[0]


@contextmanager
def holding_next(page, path):
    """The script's next request to a URL that ends in `path` is sent only when the block ends."""
    request = page.evaluate_handle(_CATCH_NEXT, path)
    yield
    _wait_until_caught(request)
    request.evaluate("request => request.send()")


@contextmanager
def losing_next(page, path):
    """The script's next request to a URL that ends in `path` fails, as if the network were down."""
    request = page.evaluate_handle(_CATCH_NEXT, path)
    yield
    _wait_until_caught(request)
    request.evaluate("request => request.lose()")


def _wait_until_caught(request):
    wait_until(lambda: request.evaluate("request => request.isCaught"))


def centre(locator):
    # There is no box if the script draws the element anew between finding and measuring it.
    box = wait_until(locator.bounding_box)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def piece_places(scope):
    """Where each piece is, in the board's own units, which are the same for every viewer."""
    return scope.locator(".ba-piece").evaluate_all(
        """nodes => Object.fromEntries(nodes.map(node => {
            const { e, f } = node.transform.baseVal.consolidate().matrix;
            return [`${node.dataset.seat}.${node.dataset.piece}`, [e, f]];
        }))"""
    )


def film(scope):
    """Note each screen that is shown from now on, however briefly. Returns their reader."""
    table_in(scope).evaluate(_FILM)
    return lambda: table_in(scope).evaluate("table => table.screens")


def note_notices(scope):
    """Note each notice from now on, since one lasts only a few seconds. Returns their reader."""
    notice(scope).evaluate(_NOTE_NOTICES)
    return lambda: notice(scope).evaluate("line => line.said")


@contextmanager
def expect_notice(scope, words):
    """What the block does leads to a notice with these words."""
    notices = note_notices(scope)
    yield
    assert words in wait_until(notices)[0]


def note_animations(page):
    """Note each animation from now on, and hurry it. The reader gives a spark's colour."""
    page.evaluate(_NOTE_ANIMATIONS)
    return lambda: page.evaluate("window.animated")


def post_command(page, **fields):
    """Send what no button on the page offers, and return the code of the refusal."""
    answer = page.request.post(
        f"{page.url}act/",
        form={**fields, "csrfmiddlewaretoken": page.input_value("[data-config] input")},
        headers={"Accept": "application/json"},
    )
    return (answer.json()["refused"] or {}).get("code")


def replayed_download(page):
    """What `arcade_replay` says of the record that the end screen offers."""
    with page.expect_download() as download:
        page.get_by_role("link", name="Download", exact=True).click()
    said = StringIO()
    call_command("arcade_replay", str(download.value.path()), stdout=said)
    return said.getvalue()
