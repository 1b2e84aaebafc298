"""A static page on localhost frames the installed site on 127.0.0.1, which is another site."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser_fixtures import DESKTOP, PATIENCE_MS, PHONE
from tests.support.events import heard, listen, story
from tests.support.manual import defined_in
from tests.support.playing import ROLL, button, expect_table, play_to_the_end, seat, table_in
from tests.support.servers import file_server, free_port, wait_until
from tests.support.timing import PATIENT

from .hosting import shares_the_wheel

# Only the whole browser blocks third-party cookies.
pytestmark = [shares_the_wheel, pytest.mark.whole_browser]

SNAKES = "snakes-and-ladders"
KEEPS_NOTHING = """() => {
    document.cookie = "probe=1; SameSite=None; Secure";
    try { localStorage.length } catch { return document.cookie === "" }
    return false;
}"""

vouch = defined_in("site-owners/embedding.md", "vouch.py")["vouch"]
verify = defined_in("site-owners/embedding.md", "verify.py")["verify"]


@pytest.fixture(scope="module")
def blog(ready_made_site, browser, tmp_path_factory):
    """A file server, registered and given its snippets through the admin's pages."""
    folder, port = tmp_path_factory.mktemp("blog"), free_port()
    origin, admin = f"http://localhost:{port}", f"{ready_made_site.url}/admin/board_arcade"
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(f"{admin}/hostsite/add/")
        page.fill("[name=username]", "admin")
        page.fill("[name=password]", ready_made_site.password)
        button(page, "Log in").click()
        for name, value in {"origins": f"{origin}/", "name": "Blog", "key": "blog"}.items():
            page.fill(f"#id_{name}", value)
        button(page, "Save and continue editing").click()
        secret = page.locator(".field-secret .readonly").inner_text()
        snippets = {}
        page.goto(f"{admin}/listing/")
        links = page.locator("#result_list")
        forms = {
            title: links.get_by_role("link", name=title, exact=True).get_attribute("href")
            for title in ("Snakes and Ladders", "Ludo", "Parchís")
        }
        for title, path in forms.items():
            page.goto(ready_made_site.url + path)
            snippets[title.split()[0].lower()] = page.input_value("#snippet-blog")
        page.get_by_label("Players must sign in").check()
        button(page, "Save").click()
        expect(page.locator(".messagelist .success")).to_be_visible()

    def publish(name, body):
        (folder / name).write_text(f'<!doctype html><meta charset="utf-8">{body}', encoding="utf-8")
        return f"{origin}/{name}"

    with file_server(folder, port):
        yield SimpleNamespace(secret=secret, snippets=snippets, publish=publish)


@pytest.fixture
def browse(visit):
    """Like a private window, each of these pages blocks third-party cookies and storage."""

    def browse(url):
        page = listen(visit("about:blank"))
        page.goto(url)
        return page

    return browse


def game_in(page, number=0):
    return page.locator("iframe").nth(number).content_frame


def set_attribute(page, name, value):
    page.locator("iframe").evaluate("(frame, pair) => frame.setAttribute(...pair)", [name, value])


def test_a_user_invites_a_guest_and_the_site_verifies_the_result(blog, browse, ready_made_site):
    token = vouch(blog.secret, 42, "Ana")
    snippet = blog.snippets["snakes"]
    lobby = blog.publish("lobby.html", snippet)
    attributes = f'<iframe data-token="{token}" data-invite-url="lobby.html"'
    ana = browse(blog.publish("ana.html", snippet.replace("<iframe", attributes)))
    urls = []
    ana.on("request", lambda request: urls.append(request.url))
    heard(ana, "ready")
    assert table_in(game_in(ana)).evaluate(KEEPS_NOTHING)

    button(game_in(ana), "Play with friends").click()
    link = game_in(ana).get_by_label("Invite link").input_value()
    assert link.startswith(f"{lobby}#arcade={SNAKES}:")
    ben = browse(link)
    game_in(ben).get_by_label("Your name (optional)").fill("Ben")
    button(game_in(ben), "Join").click()
    expect(button(game_in(ben), "Leave")).to_be_visible()

    for number, page in enumerate((ana, ben)):
        page.reload()
        assert heard(page, "ready")[0]["seats"] == [number]
        expect_table(game_in(page), connection="socket")
    expect(seat(game_in(ben), 0)).to_contain_text("Ana")
    # Two seats make it short, and with no clock a slow page loses no turn.
    game_in(ana).get_by_label("Turn clock").select_option("0")
    expect(game_in(ben).get_by_label("Turn clock")).to_have_value("0")
    expect(game_in(ana).locator("form[data-busy]")).to_have_count(0)
    game_in(ana).get_by_role("radio", name="2").check()
    expect(game_in(ana).locator("li[data-seat]")).to_have_count(2)
    button(game_in(ana), "Start the game").click()
    play_to_the_end(game_in(ana), game_in(ben))

    for page in (ana, ben):
        (finished,) = heard(page, "finished")
        assert story(page, SNAKES) == ["ready", "started", "your-turn", "finished"]
        claims = verify(blog.secret, finished["signed"])
        assert (finished["version"], claims["match"]) == (1, finished["match"])
        assert [(each["name"], each["user"]) for each in claims["seats"]] == [
            ("Ana", "42"),
            ("Ben", None),
        ]
        assert [each["won"] for each in claims["seats"]].count(True) == 1
    assert token not in "".join(urls) + ready_made_site.output()
    button(game_in(ben), "Check the dice").click()
    expect(game_in(ben).locator("[data-verdict]")).to_contain_text("Verified")


def test_two_frames_each_keep_their_match_over_a_reload(blog, browse):
    page = browse(blog.publish("two.html", blog.snippets["ludo"] + blog.snippets["snakes"]))
    heard(page, "ready", "ludo")
    game_in(page).locator(ROLL).click()
    (started,) = heard(page, "started", "ludo")
    heard(page, "ready", SNAKES)
    button(game_in(page, 1), "Play with friends").click()
    expect_table(game_in(page, 1), connection="socket")

    page.reload()
    assert heard(page, "ready", "ludo")[0]["match"] == started["match"]
    assert heard(page, "ready", SNAKES)[0]["seats"] == [0]
    expect(button(game_in(page, 1), "Start the game")).to_be_visible()


def test_the_page_steers_the_frame_and_signs_in_when_asked(blog, browse):
    page = browse(blog.publish("members.html", blog.snippets["parchís"]))
    game = game_in(page)
    heard(page, "ready")
    set_attribute(page, "data-theme", "dark")
    set_attribute(page, "data-language", "日本語")
    set_attribute(page, "data-muted", "")
    expect(table_in(game)).to_have_css("color-scheme", "dark")
    expect_table(game, muted="true")
    fits = "main => Math.abs(main.offsetHeight - innerHeight) <= 1"
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        wait_until(lambda: game.locator("main").evaluate(fits))

    set_attribute(page, "data-token", vouch("not the secret, though long enough", 7, "Eve"))
    expect(game.locator("[data-problem]")).to_contain_text("not signed with this site's secret")
    game.locator(ROLL).click()
    assert heard(page, "sign-in-wanted")[0]["url"] is None

    set_attribute(page, "data-token", vouch(blog.secret, 7, "Cai"))
    expect(game.locator("[data-problem]")).to_be_empty()
    game.locator(ROLL).click()
    assert heard(page, "started")[0]["seats"] == [0]


def test_the_game_plays_when_an_editor_strips_the_script(blog, browse, ready_made_site):
    page = browse("about:blank")
    page.clock.install()
    page.goto(blog.publish("stripped.html", blog.snippets["snakes"].split("<script")[0]))
    game = game_in(page)
    expect(game.locator("[data-gate]")).to_have_js_property("inert", True)
    page.clock.fast_forward(PATIENT["PARENT_WAIT"] * 1000)
    game.locator(ROLL).click()
    expect_table(game, connection="socket", stage="playing", after=4)
    button(game, "Play with friends").click()
    button(game, "Leave the round").click()
    assert game.get_by_label("Invite link").input_value().startswith(ready_made_site.url)
    assert page.evaluate("heard") == []


def test_the_browser_refuses_another_origin_and_every_other_page(blog, visit, ready_made_site):
    page = visit("about:blank")
    foreign = blog.publish("foreign.html", blog.snippets["ludo"]).replace("localhost", "127.0.0.1")
    other = blog.publish("other.html", f'<iframe src="{ready_made_site.url}/games/ludo/"></iframe>')
    for url in (foreign, other):
        with page.expect_event("requestfailed") as refused:
            page.goto(url)
        assert refused.value.failure == "net::ERR_BLOCKED_BY_RESPONSE"


def test_the_script_heeds_only_the_frames_that_it_serves(blog, visit):
    page = listen(visit("about:blank"))
    page.goto(blog.publish("chatty.html", blog.snippets["ludo"]))
    heard(page, "ready")
    page.evaluate(
        """() => new Promise(done => {
            addEventListener("message", event => event.source === window && done());
            postMessage({ protocol: "board-arcade/1", type: "event", name: "finished" }, "*");
        })"""
    )
    assert [each["name"] for each in page.evaluate("heard")] == ["ready"]


def test_on_the_arcades_own_page_a_wanted_sign_in_leads_to_its_form(blog, visit, ready_made_site):
    page = visit(f"{ready_made_site.url}/games/parchis/")
    page.locator(ROLL).click()
    expect(page).to_have_url(f"{ready_made_site.url}/sign-in/?next=/games/parchis/")


def test_a_dead_invite_is_explained(blog, browse):
    page = browse(blog.publish("dead.html", blog.snippets["ludo"]) + "#arcade=ludo:ABCDEFGH23")
    expect(game_in(page).get_by_text("No table has that code")).to_be_visible()
