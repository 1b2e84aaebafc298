import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.events import heard, listen, story
from tests.support.framed_pages import game_in
from tests.support.framing import voucher
from tests.support.manual import example
from tests.support.playing import (
    RESULTS_FOR_TWO,
    ROLL,
    button,
    expect_table,
    play_to_the_end,
    table_in,
)
from tests.support.servers import ROOT, free_port, wait_until

from .hosting import run, serving, shares_the_wheel

pytestmark = [shares_the_wheel, pytest.mark.smoke]

STYLES = """nodes => nodes.map(node => {
    const style = getComputedStyle(node);
    const names = ["font", "color", "margin", "padding", "box-sizing"];
    return names.map(name => style.getPropertyValue(name));
})"""


@pytest.fixture(scope="module")
def portal(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    shutil.copytree(Path(__file__).parent / "awkward", folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "tests/sprint", folder / "sprint")
    shutil.copy(ROOT / "tests/support/listings.py", folder)
    layout = folder / "portal/templates/board_arcade/layout.html"
    layout.parent.mkdir()
    layout.write_text(
        example("site-owners/django-host.md", "mysite/templates/board_arcade/layout.html")
    )
    run(sys.executable, "populate.py", cwd=folder, **installed)

    port = free_port()
    command = [sys.executable, "-m", "daphne", "-p", str(port), "portal.asgi:application"]
    with serving(command, port, folder, **installed) as server:
        yield server


@pytest.fixture
def sign_in(visit):
    """Opens a URL as a member, by way of the host's own door."""
    failures = []

    def sign_in(url, name):
        page = listen(visit(url))
        assert "/door/?next=" in page.url
        page.on("response", lambda answer: answer.status < 400 or failures.append(answer.url))
        page.get_by_label("Email").fill(f"{name}@example.com")
        page.get_by_label("Password").fill(name)
        button(page, "Enter").click()
        page.wait_for_url(url)
        return page

    yield sign_in
    assert [url for url in failures if "favicon" not in url] == []


def test_two_games_on_one_page_are_both_played_to_the_end(portal, sign_in):
    page = sign_in(f"{portal.url}/?players=2", "ana")
    games = {"sprint": page.locator("#first"), "snakes-and-ladders": page.locator("#second")}
    for listing, game in games.items():
        heard(page, "ready", listing)
        game.locator(ROLL).click()
        expect_table(game, connection="socket")
    play_to_the_end(*games.values())

    for listing in games:
        (finished,) = heard(page, "finished", listing)
        assert story(page, listing) == ["ready", "started", "your-turn", "finished"]
        assert len(finished["result"]["seats"][0]["user"]) == 36
        line = f"Finished {finished['match']} ana@example.com"
        assert wait_until(lambda line=line: portal.output().count(line)) == 1
    assert page.evaluate("violations") == []


def test_members_meet_in_a_room_inside_the_hosts_layout(portal, sign_in):
    ana = sign_in(f"{portal.url}/", "ana")
    card = ana.locator("#catalog").get_by_role("article", name="Sprint")
    button(card, "Play with friends").click()
    link = ana.get_by_label("Invite link").input_value()
    assert link.startswith(f"{portal.url}/club/fun/tables/")
    ben = sign_in(link, "ben")
    button(ben, "Join").click()
    expect(button(ben, "Leave")).to_be_visible()
    expect(ana.locator("li[data-open]")).to_have_count(0)
    button(ana, "Start the game").click()

    assert play_to_the_end(ana, ben) in RESULTS_FOR_TWO
    for page in (ana, ben):
        expect_table(page, connection="socket")
        expect(page.get_by_role("heading", name="The portal")).to_be_visible()
        assert "@example.com" not in page.content()
        assert page.evaluate("[violations, document.cookie]") == [[], ""]


def test_styles_stay_inside_and_take_the_hosts_theme(portal, visit, sign_in):
    before = visit(portal.url).locator("body, header *").evaluate_all(STYLES)
    page = sign_in(f"{portal.url}/", "ben")
    assert page.locator("body, body > header *").evaluate_all(STYLES) == before
    expect(button(page, "Play now").first).to_have_css("background-color", "rgb(10, 104, 71)")
    expect(table_in(page.locator("#first"))).to_have_css("color-scheme", "dark")
    expect(table_in(page.locator("#second"))).to_have_css("color-scheme", "normal")


def test_a_vouched_user_plays_in_a_frame_under_the_hosts_policy(portal, visit):
    page, arcade = listen(visit("about:blank")), f"{portal.url}/club/fun"
    source = f"{arcade}/embed/sprint/?host=blog"
    policy = page.request.get(source).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'self' https://blog.example" in policy
    token = voucher(SimpleNamespace(key="blog", secret="s" * 43))
    snippet = f'<iframe data-board-arcade data-token="{token}" src="{source}"></iframe>'
    html = f'<!doctype html>{snippet}<script src="{arcade}/embed.js"></script>'
    page.route("**/blog.html", lambda route: route.fulfill(content_type="text/html", body=html))
    page.goto(f"{portal.url}/blog.html")
    game = game_in(page)
    game.locator(ROLL).click()
    expect_table(game, connection="socket")
    assert play_to_the_end(game) in RESULTS_FOR_TWO
    assert page.frames[1].evaluate("violations") == []
