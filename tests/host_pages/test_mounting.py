"""A page whose own script adds, moves and removes games."""

import pytest
from playwright.sync_api import expect

from tests.support.events import heard, listen
from tests.support.pages import DESKTOP
from tests.support.playing import (
    ROLL,
    button,
    expect_table,
    hold_first,
    keep_tapping,
    play_a_round,
    roll_once,
    shown_config,
)
from tests.support.servers import wait_until
from tests.support.staging import Guest, is_one_turn_from_winning, stage

SNAKES = "snakes-and-ladders"
# innerHTML runs none of the tag's scripts.
MOUNT = "slug => { slot.innerHTML = document.getElementById(slug).innerHTML }"

KEEP_ACCOUNTS = """{
    const timers = new Set(), opened = [], locks = new Set();
    for (const kind of ["Timeout", "Interval"]) {
        const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
        window[`set${kind}`] = (run, wait) => {
            const id = set(() => (kind === "Timeout" && timers.delete(id), run()), wait);
            if (new Error().stack.includes("/board_arcade/")) timers.add(id);
            return id;
        };
        window[`clear${kind}`] = id => (timers.delete(id), clear(id));
    }
    for (const name of ["WebSocket", "AudioContext"]) {
        const construct = (...call) => opened[opened.push(Reflect.construct(...call)) - 1];
        window[name] = new Proxy(window[name], { construct });
    }
    const request = async () => {
        const lock = { release: async () => locks.delete(lock) };
        return locks.add(lock), lock;
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
    window.held = () => ({
        timers: timers.size,
        sockets: opened.filter(each => each.readyState < WebSocket.CLOSING).length,
        sounds: opened.filter(each => each.state && each.state !== "closed").length,
        locks: locks.size,
    });
}"""
# Each game is removed at another moment: at once, while it loads, as it starts, or in mid-roll.
CHURN = f"""async rounds => {{
    const until = async (test) => {{ while (!test()) await new Promise(requestAnimationFrame); }};
    window.removed = [];
    for (let round = 0; round < rounds; round++) {{
        ({MOUNT})(round % 2 ? "ludo" : "{SNAKES}");
        const table = slot.querySelector("[data-table]");
        removed.push(new WeakRef(table));
        const moment = round % 5;
        if (moment > 0) await null;
        if (moment > 1) await until(() => table.dataset.stage);
        if (moment > 2) await until(() =>
            table.dataset.connection || table.dataset.stage === "seeding");
        if (moment > 3) {{
            const tap = () => table.querySelector('.ba-move, {ROLL}, .ba-result [value=rematch]');
            await until(tap);
            const {{ after }} = table.dataset;
            tap().click();
            await until(() => table.querySelector("[data-die]").getAnimations().length
                || table.dataset.after !== after);
        }}
        slot.replaceChildren();
    }}
}}"""


@pytest.fixture
def app(visit, server):
    page = listen(visit("about:blank", reduced_motion="no-preference"))
    page.add_init_script(KEEP_ACCOUNTS)
    page.goto(f"{server.url}/cached/app/")
    return page


def listeners(page):
    browser = page.context.new_cdp_session(page)
    found = []
    for name in ("window", "document"):
        target = browser.send("Runtime.evaluate", {"expression": name})["result"]["objectId"]
        answer = browser.send("DOMDebugger.getEventListeners", {"objectId": target})
        found += [(name, each["type"]) for each in answer["listeners"]]
    return sorted(found)


def test_fifty_games_come_and_go_and_leave_nothing_behind(app):
    app.get_by_role("heading").click()
    before = listeners(app)
    for slug in (SNAKES, "ludo"):
        app.evaluate(MOUNT, slug)
        roll_once(app)
    assert all(app.evaluate("held()").values())
    assert listeners(app) != before

    app.evaluate(CHURN, 50)
    wait_until(lambda: not app.evaluate("held().sounds"))
    assert app.evaluate("held()") == {"timers": 0, "sockets": 0, "sounds": 0, "locks": 0}
    assert listeners(app) == before

    def all_are_collected():
        app.request_gc()
        return app.evaluate("removed.length === 50 && removed.every(table => !table.deref())")

    wait_until(all_are_collected)


@pytest.mark.parametrize("slug", [SNAKES, "ludo"])
@pytest.mark.parametrize("again", ["slot.append(game)", "slot.append(game.cloneNode(true))", MOUNT])
def test_a_game_that_is_put_back_resumes_its_match(app, times, slug, again):
    times(BOT_DELAY=3600)
    app.evaluate(MOUNT, slug)
    roll_once(app)
    match = shown_config(app)["match"]
    app.evaluate("window.game = slot.querySelector('.ba-inline'), game.remove(), heard.length = 0")
    assert app.evaluate("held().sockets") == 0

    app.evaluate(again, slug)
    assert [each["match"] for each in heard(app, "ready")] == [match]
    expect_table(app, connection="socket")
    expect(app.locator("[data-log]")).to_contain_text("You rolled")
    assert app.evaluate("held().sockets") == 1


def test_a_game_that_is_moved_keeps_running(app, times):
    app.emulate_media(reduced_motion="reduce")
    app.evaluate(MOUNT, SNAKES)
    expect_table(app, stage="seeding")
    play_a_round(app)
    sockets = []
    app.on("websocket", sockets.append)
    app.evaluate("document.getElementById('other-slot').append(...slot.children)")
    play_a_round(app)
    assert (sockets, len(heard(app, "ready"))) == ([], 1)


def test_a_page_that_is_kept_for_back_lets_go_and_then_resumes(app):
    """Chromium freezes no page that Playwright drives, so this sends the events itself."""
    app.emulate_media(reduced_motion="reduce")
    app.evaluate(MOUNT, SNAKES)
    expect_table(app, stage="seeding")
    play_a_round(app)
    send = "type => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))"
    app.evaluate(send, "pagehide")
    assert app.evaluate("[held().sockets, held().timers]") == [0, 0]
    app.evaluate(send, "pageshow")
    expect_table(app, connection="socket", after=4)
    play_a_round(app)


def test_an_old_snapshot_takes_up_the_round_that_is_being_played(app):
    app.emulate_media(reduced_motion="reduce")
    app.evaluate(MOUNT, SNAKES)
    expect_table(app, stage="seeding")
    play_a_round(app)
    app.evaluate("window.snapshot = slot.innerHTML")
    button(app, "New game").click()
    button(app, "Start new game").click()
    expect_table(app, after=0, stage="playing")
    match = shown_config(app)["match"]
    app.evaluate("heard.length = 0, slot.innerHTML = snapshot")
    assert [each["match"] for each in heard(app, "ready")] == [match]


def test_an_end_that_comes_as_the_game_leaves_is_told_when_it_returns(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], seats=2, quick=True, until=is_one_turn_from_winning)
    page = listen(visit("about:blank", guest))
    result = hold_first(page, "**/result/")
    page.goto(f"{server.url}/cached/app/")
    page.evaluate(MOUNT, "ludo")
    keep_tapping(page)
    result()
    page.evaluate(MOUNT, "ludo")
    (finished,) = heard(page, "finished")
    assert (finished["match"], finished["result"]["ending"]) == (match.header.public_id, "won")


def test_a_snapshot_shows_nothing_of_a_match_that_the_visitor_may_no_longer_fetch(visit, server):
    guest = Guest("Wilhelmina")
    stage("ludo", [guest])
    page = visit("about:blank", guest)
    is_signed_out = []
    page.route(
        "**/embed/ludo/part/**",
        lambda route: route.fulfill(status=403) if is_signed_out else route.continue_(),
    )
    page.goto(f"{server.url}/cached/app/")
    page.evaluate(MOUNT, "ludo")
    expect(page.get_by_text("Wilhelmina")).to_be_visible()
    is_signed_out.append(True)
    page.evaluate("slot.innerHTML += ''")
    expect(page.locator("[data-table]")).to_have_text(
        "Your visit has expired. Reload the page to carry on."
    )


def test_a_game_that_a_script_inserts_fits_under_the_header(app):
    app.set_viewport_size(DESKTOP)
    app.locator("header").evaluate("header => header.style.height = '300px'")
    app.evaluate(MOUNT, SNAKES)
    expect(app.locator(".ba-play")).to_have_css("display", "grid")
    expect(app.locator("[data-board]")).to_be_in_viewport(ratio=1)
