import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from playwright.sync_api import expect

from board_arcade.matches.state import TableSettings
from board_arcade.storage import presence
from tests.support.cataloguing import SLUGS
from tests.support.events import heard, listen
from tests.support.measures import shifts, transferred
from tests.support.pages import DESKTOP, PHONE
from tests.support.playing import ROLL, button, expect_table, hold_first, roll_once, shown_config
from tests.support.servers import wait_until
from tests.support.staging import Guest, awaits_choice, stage, stored


@pytest.mark.parametrize("cache", ["cached", "fresh"], ids=["site-wide", "fragment"])
def test_three_visitors_of_one_rendering_each_have_their_own_game(visit, server, cache):
    url, guest = f"{server.url}/{cache}/everything/", Guest("Wilhelmina")
    running = stage("ludo", [guest], until=awaits_choice)
    first = visit(url, guest, cold=True)
    expect_table(first, after=running.actions, connection="socket")
    first.locator(".ba-move").first.click()
    wait_until(lambda: stored(running).actions > running.actions)
    pages = [first, visit(url, cold=True), visit(url, cold=True)]
    for page in pages[1:]:
        expect_table(page, after=0)
        assert "Wilhelmina" not in page.content()
        roll_once(page)

    codes = [shown_config(page)["code"] for page in pages]
    assert (codes[0], len(set(codes))) == (running.header.code, 3)
    for page, code in zip(pages, codes, strict=True):
        page.reload()
        expect_table(page, connection="socket")
        assert shown_config(page)["code"] == code
    assert len({page.locator("#stamp").text_content() for page in pages}) == 1


def test_a_cached_catalog_starts_games_and_remembers_each_visitors_choices(visit, server):
    url = f"{server.url}/cached/everything/"
    page = visit(url, cold=True)
    card = page.get_by_role("article", name="Parchís")
    expect(card.locator("form")).to_have_attribute("method", "post")
    card.locator("summary").first.click()
    card.get_by_label("2").check()
    button(card, "Play now").click()
    expect(page.locator(".ba-seat")).to_have_count(2)
    assert "/tables/" in page.url

    page.goto(url)
    expect(card.locator("summary").first).to_contain_text("2 players")
    other = visit(url, cold=True).get_by_role("article", name="Parchís")
    expect(other.locator("form")).to_have_attribute("method", "post")
    expect(other.locator("summary").first).to_contain_text("4 players")


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("options", [{"seats": 2}, {"teams": True}], ids=["two", "teams"])
def test_nothing_shifts_when_the_visitors_own_match_arrives(visit, server, viewport, options):
    guest = Guest()
    match = stage("ludo", [guest], until=awaits_choice, **options)
    page = visit("about:blank", guest, viewport=viewport)
    held = hold_first(page, "**/part/?*")
    page.goto(f"{server.url}/cached/game/")
    expect(page.locator("[data-board]")).to_be_visible()
    boxes = [page.locator(each).bounding_box() for each in ("[data-board]", "footer")]

    held().continue_()
    expect_table(page, after=match.actions)
    assert [page.locator(each).bounding_box() for each in ("[data-board]", "footer")] == boxes
    assert shifts(page) == []


@pytest.mark.parametrize("slug", SLUGS)
def test_a_cold_board_in_a_hosts_page_is_light(visit, server, slug):
    page = visit(f"{server.url}/cached/game/?slug={slug}", cold=True)
    expect_table(page, after=0)
    print(f"{slug}: {transferred(page) / 1000:.1f} KB")
    assert 20_000 < transferred(page) < 70_000
    assert shifts(page) == []


def test_a_cached_catalog_fits_four_games_on_a_phone_and_shows_who_waits_now(visit, server):
    page, ana = visit(f"{server.url}/cached/everything/"), Guest()
    listed = TableSettings(listed=True)
    room = stage("backgammon", [ana], solo=False, start=False, table_settings=listed)
    presence.arrive(room.header.id, ana.players, "tab", 120)
    page.reload()
    expect(page.get_by_role("article", name="Backgammon")).to_contain_text("1 waiting")
    assert shifts(page) == []
    page.locator("#catalog").evaluate("catalog => catalog.scrollIntoView()")
    for number in range(4):
        expect(page.get_by_role("article").nth(number)).to_be_in_viewport(ratio=1)


def test_a_cards_line_of_options_keeps_its_height(visit, server):
    page = visit(f"{server.url}/cached/everything/", viewport=DESKTOP)
    summary = page.locator("form[method=post] summary").first
    before = summary.bounding_box()
    summary.locator("span").evaluate("span => span.append(' · Quick game'.repeat(9))")
    assert summary.bounding_box() == before


@pytest.mark.parametrize(
    ("where", "name", "outcome"),
    [
        ("#game", "Roll the dice", "[data-log] li"),
        ("#game", "Play with friends", "[data-invite]"),
        ("#catalog", "Play with friends", "[data-invite]"),
    ],
)
def test_a_tap_before_the_visitors_own_part_has_arrived_counts(visit, server, where, name, outcome):
    page = visit("about:blank")
    held = hold_first(page, "**/part/**")
    page.goto(f"{server.url}/cached/everything/")
    button(page.locator(where), name).first.click()
    held().continue_()
    expect(page.locator(outcome).first).to_be_visible()
    assert "/games/" not in page.url


def test_a_game_stays_in_its_pages_language(visit, server):
    page = visit(f"{server.url}/cached/game/", locale="es", cold=True)
    expect_table(page, after=0)
    page.context.add_cookies([{"name": "django_language", "value": "en", "url": server.url}])
    roll_once(page)
    expect(page.locator("[data-log]")).to_contain_text(re.compile(r": un \d"))
    expect(button(page, "Nueva partida")).to_be_visible()


def test_the_first_tap_works_after_signing_in_from_another_tab(visit, server, request):
    page = listen(visit("about:blank"))
    page.goto(f"{server.url}/cached/game/")
    heard(page, "ready")
    client = Client()
    client.force_login(User.objects.create_user(request.node.name))
    cookies = {"csrftoken": "x" * 32, "sessionid": client.session.session_key}
    page.context.add_cookies(
        [{"name": k, "value": v, "url": server.url} for k, v in cookies.items()]
    )
    roll_once(page)
    expect(page.locator("[data-notice]")).to_be_empty()


def test_without_scripts_the_tags_lead_to_forms_that_work(visit, server, times):
    times(BOT_DELAY=3600)
    page = visit(f"{server.url}/cached/everything/", java_script_enabled=False)
    for _ in range(2):
        with page.expect_navigation():
            page.locator(ROLL).press("Enter")
    expect(page.locator("[data-log]")).to_contain_text("You rolled")

    page.goto(f"{server.url}/cached/everything/")
    for _ in range(2):
        with page.expect_navigation():
            button(page, "Play with friends").last.press("Enter")
    expect(page.get_by_role("heading", name="A room for Dominoes")).to_be_visible()


def test_a_game_that_cannot_be_fetched_leads_to_its_page_or_starts_later(visit, server):
    page = visit("about:blank")
    held = hold_first(page, "**/part/?*")
    page.goto(f"{server.url}/cached/game/")
    held().fulfill(status=503)
    roll_once(page)

    page = visit("about:blank")
    page.route("**/part/?*", lambda route: route.fulfill(status=404))
    page.goto(f"{server.url}/cached/game/")
    expect_table(page, plain="")
    page.locator(ROLL).click()
    expect(page).to_have_url(re.compile("/games/ludo/"))
