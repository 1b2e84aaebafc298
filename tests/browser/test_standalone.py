"""What only the standalone form does. test_solo_snakes.py plays it as it plays the arcade's."""

import json
import re

import pytest
from playwright.sync_api import expect

from board_arcade.display.figures import figures_of
from board_arcade.display.match_view import view_for
from board_arcade.matches import placing
from board_arcade.matches.deadlines import PACES
from board_arcade.models import Listing
from board_arcade.standalone.rolls import PLAYERS, rolled
from tests.support.browser_fixtures import PATIENCE_MS, PHONE
from tests.support.cataloguing import change
from tests.support.looping import some
from tests.support.playing import ROLL, button, expect_table, open_settings, play_to_the_end
from tests.support.servers import ROOT, wait_until
from tests.support.standalone import HOME, SLUG, hide, solo_match

SCRIPTS = "/static/board_arcade/js"
CACHES = "caches.keys()"
SCOPES = "navigator.serviceWorker.getRegistrations().then(all => all.map(each => each.scope))"
FOREIGN = ["the-hosts-own", "board-arcade:/standalone/another/:1"]

NOTE_UPDATES = f"""async () => {{
    const {{ Table }} = await import("{SCRIPTS}/table.js");
    const {{ receive }} = Table.prototype;
    window.updates = [];
    Table.prototype.receive = function (update) {{
        if (update.after > this.known.after) updates.push(update);
        return receive.call(this, update);
    }};
}}"""


@pytest.fixture
def listing():
    """A listing to change, which no other test depends on."""
    copy = Listing.objects.create(title="Copy", slug="copy", game="snakes", status="published")
    yield copy
    copy.delete()


@pytest.fixture
def saved(visit, server, listing):
    """That listing's app with its copy saved, on an origin where others keep caches too."""
    page = visit(f"{server.url}/standalone/{listing.slug}/")
    expect_saved(page)
    # Lets this visit's check for a new version end before a test changes the listing.
    page.evaluate("navigator.serviceWorker.ready.then(each => each.update()).then(() => {})")
    page.evaluate("names => Promise.all(names.map(name => caches.open(name)))", FOREIGN)
    return page


@pytest.fixture
def game(visit, server):
    return visit(server.url + HOME, service_workers="block")


def note_updates(page):
    """Reloads the page from the script's sources, since the built file exports nothing."""

    def answer(route):
        route.fulfill(path=ROOT / "frontend/js" / route.request.url.partition(f"{SCRIPTS}/")[2])

    page.route(f"**{SCRIPTS}/**", answer)
    page.reload()
    page.evaluate(NOTE_UPDATES)


def expect_saved(page):
    expect(page.get_by_text("Saved on this device")).to_be_visible()


def own_caches(page):
    return [name for name in page.evaluate(CACHES) if name not in FOREIGN]


def play_a_round(page, until):
    page.locator(ROLL).click()
    expect_table(page, after=until)


@pytest.mark.whole_browser
def test_one_load_is_enough_to_play_and_read_with_no_server(
    playwright, chromium_options, own_server, tmp_path
):
    def start_browser():
        context = playwright.chromium.launch_persistent_context(
            tmp_path,
            **chromium_options,
            viewport=PHONE,
            reduced_motion="reduce",
        )
        context.set_default_timeout(PATIENCE_MS)
        return context

    with start_browser() as context:
        page = context.new_page()
        page.goto(own_server.url + HOME)
        expect_saved(page)
        assert not context.cookies()
        devtools = context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        # Only the worker's copy may help from here on.
        devtools.send("Network.clearBrowserCache")
    own_server.kill()

    with start_browser() as context:
        troubles = []
        context.on("weberror", lambda error: troubles.append(error.error))
        context.on("requestfailed", lambda request: troubles.append(request.url))
        page = context.new_page()
        page.goto(f"{own_server.url}{HOME}?from=home-screen")
        assert re.fullmatch(r"You win!|You share 2nd place\.", play_to_the_end(page))
        button(page, "Play again").click()
        expect_table(page, after=0)
        play_a_round(page, until=4)

        with context.expect_page() as opened:
            page.get_by_role("link", name="Guidebook").first.click()
        guide = opened.value
        expect(guide.get_by_role("heading", name="Examples")).to_be_visible()
        expect(guide.locator(".ba-guide")).to_have_css("max-width", "700px")
        checks = ("/worker.js", "?language")
        assert [each for each in troubles if not str(each).endswith(checks)] == []


def test_the_worker_keeps_to_its_path_and_its_list(saved, server):
    home = saved.url
    assert saved.evaluate(SCOPES) == [home]
    script = saved.request.get(f"{home}worker.js").text()
    app = json.loads(re.match(r"const APP = (.*);\n", script)[1])
    assert saved.evaluate("fetch('/catalog.json').then(response => response.ok)")
    kept = saved.evaluate(
        "async name => (await (await caches.open(name)).keys()).map(each => each.url)", app["cache"]
    )
    assert sorted(kept) == [server.url + file for file in app["files"]]
    for path in ("/", f"/games/{SLUG}/", f"/embed/{SLUG}/"):
        saved.goto(server.url + path)
        assert saved.evaluate("navigator.serviceWorker.controller") is None


def test_a_new_version_drops_only_our_old_cache_and_leaves_the_game_running(saved, listing):
    (old,) = own_caches(saved)
    play_a_round(saved, until=4)
    saved.evaluate("navigator.serviceWorker.oncontrollerchange = () => window.hasChanged = true")
    listing.title = "Up and Down"
    listing.save()
    other_tab = saved.context.new_page()
    other_tab.goto(saved.url)
    wait_until(lambda: saved.evaluate("window.hasChanged") and old not in own_caches(saved))
    other_tab.close()

    assert len(own_caches(saved)) == 1
    assert set(FOREIGN) < set(saved.evaluate(CACHES))
    play_a_round(saved, until=8)
    saved.reload()
    expect(saved).to_have_title(re.compile("Up and Down"))


def test_a_returning_visitor_loses_the_worker_of_a_hidden_listing(saved, listing):
    hide(listing)
    saved.reload()
    wait_until(lambda: not saved.evaluate(SCOPES))
    assert saved.evaluate(CACHES) == FOREIGN
    expect(saved.get_by_text("Saved on this device")).to_be_hidden()
    play_a_round(saved, until=4)
    assert saved.reload().status == 404


def test_the_next_visit_after_a_switch_of_language_is_in_that_language(saved, server):
    saved.context.add_cookies([{"name": "django_language", "value": "es", "url": server.url}])
    saved.reload()
    expect(saved.locator("html")).to_have_attribute("lang", "es")
    play_a_round(saved, until=4)
    expect(saved.locator("[data-log]")).not_to_contain_text("rolled")


def test_an_emptied_cache_is_filled_again_by_the_next_visit(saved):
    (name,) = own_caches(saved)
    saved.evaluate("name => caches.delete(name)", name)
    saved.reload()
    expect_saved(saved)
    assert own_caches(saved) == [name]


def test_install_appears_when_the_browser_offers_it(game):
    install = button(game, "Install")
    expect(install).to_have_count(0)
    board = game.locator("[data-board]").bounding_box()
    game.evaluate(
        """() => {
            const offer = new Event("beforeinstallprompt", { cancelable: true });
            window.prompts = 0;
            offer.prompt = () => prompts++;
            dispatchEvent(offer);
        }"""
    )
    expect(install).to_be_visible()
    assert game.locator("[data-board]").bounding_box() == board
    install.press("Enter")
    assert game.evaluate("prompts") == 1
    expect(install).to_have_count(0)
    expect(button(game, "Roll the dice")).to_be_focused()


HOUSE_RULES = {"six_again": True, "bounce": True, "play_on": True, "jumps": "2-80 3-85 4-90 97-88"}


@pytest.mark.parametrize("options", [{}, HOUSE_RULES], ids=["plain", "house rules"])
def test_a_whole_game_is_the_updates_that_the_server_would_send(
    visit, server, listing, settings, options
):
    settings.BOARD_ARCADE = {"BOT_DELAY": 0}
    change(listing, options=options)
    game = visit(f"{server.url}/standalone/{listing.slug}/", service_workers="block")
    note_updates(game)
    play_to_the_end(game)
    match, numbering = solo_match(**options), {"version": 0, "revision": 0}
    for update in some(game.evaluate("updates")):
        match = rolled(match, update["die"]["face"])
        wanted = json.loads(json.dumps(view_for(match, PLAYERS, 0)))
        assert update | numbering == wanted | numbering
    assert match.position.winners
    rows, places = figures_of(match).rows, placing.places(match)
    counts = [str(each) for seat in sorted(range(4), key=places.__getitem__) for each in rows[seat]]
    assert len(counts) == (12 if options else 8)
    expect(game.get_by_role("region", name="The match in numbers").locator("td")).to_have_text(
        counts
    )


def test_the_chosen_speed_is_used_on_the_next_visit(game):
    open_settings(game).get_by_role("radio", name="Fast").check()
    wait_until(lambda: game.evaluate("localStorage['board-arcade:pace']"))
    note_updates(game)
    play_a_round(game, until=4)
    expect(open_settings(game).get_by_role("radio", name="Fast")).to_be_checked()
    assert game.evaluate("updates.at(-1).pace") == PACES["fast"]
