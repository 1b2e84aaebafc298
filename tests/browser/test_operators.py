import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.contrib.auth.models import Permission, User
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from board_arcade.models import Listing, Table
from tests.support.browser_fixtures import DESKTOP
from tests.support.cataloguing import LISTINGS, MATCHES, picture
from tests.support.playing import (
    RESULT,
    ROLL,
    button,
    expect_table,
    notice,
    play_to_the_end,
    seat,
    sit_at,
)
from tests.support.servers import wait_until
from tests.support.staging import Guest, stage

TITLE = "Quick team Ludo"


@pytest.fixture
def sign_in(visit):
    def sign_in(url, *codenames):
        user = User.objects.create_user("operator", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
        return visit(url, SimpleNamespace(cookie=cookie), viewport=DESKTOP)

    yield sign_in
    User.objects.filter(username="operator").delete()
    Listing.objects.filter(title=TITLE).delete()


def save(editor, status):
    editor.get_by_label("Status").select_option(label=status)
    with editor.expect_navigation():
        button(editor, "Save and continue editing").click()
    expect(editor.locator(".messagelist")).to_contain_text("successfully")


def test_an_editor_takes_a_listing_from_draft_to_retirement_while_a_guest_plays(
    visit, server, sign_in
):
    editor = sign_in(f"{server.url}{LISTINGS}add/", "add_listing", "change_listing")
    editor.locator("#id_title").press_sequentially(TITLE)
    expect(editor.get_by_label("Quick game", exact=True)).to_be_hidden()
    editor.locator("#id_game").select_option("ludo")
    for label in ("Quick game", "Teams", "Lock “Quick game”", "Lock “Teams”"):
        editor.get_by_label(label, exact=True).check()
    cover = {"name": "IMG_1.JPG", "mimeType": "image/jpeg", "buffer": picture().read()}
    editor.get_by_label("Upload a cover").set_input_files(cover)
    editor.locator("#id_cover_alt").fill("A red board")
    save(editor, "Draft")

    editor.get_by_role("link", name="View on site").click()
    expect(editor.get_by_role("note")).to_contain_text("Preview (Draft)")
    expect(editor.locator(".ba-piece")).to_have_count(16)
    guest = visit(editor.url)
    expect(guest.get_by_role("heading", name="Game not found")).to_be_visible()

    editor.go_back()
    editor.locator("#id_publish_at_0").fill(f"{timezone.now() + timedelta(2):%Y-%m-%d}")
    editor.locator("#id_publish_at_1").fill("09:00")
    save(editor, "Scheduled")
    guest.goto(server.url)
    card = guest.get_by_role("article", name=TITLE)
    expect(guest.get_by_role("article", name="Parchís")).to_be_visible()
    expect(card).to_have_count(0)

    save(editor, "Published")
    guest.reload()
    card.scroll_into_view_if_needed()
    expect(card.get_by_alt_text("A red board")).to_have_js_property("naturalWidth", 160)
    button(card, "Play now").click()
    guest.locator(ROLL).click()
    expect_table(guest, connection="socket")

    save(editor, "Retired")
    latecomer = visit(f"{server.url}/games/quick-team-ludo/")
    expect(latecomer.get_by_role("heading", name="This game has been retired")).to_be_visible()
    assert re.fullmatch(r"Your team wins!|\w+ and \w+ win!", play_to_the_end(guest))
    button(guest, "Play again").click()
    expect(notice(guest)).to_contain_text("No new games")


def test_an_admin_on_another_worker_blanks_a_name_and_ends_the_table(
    visit, server, own_server, sign_in
):
    ana = Guest("Ana")
    match = stage("ludo", [ana, Guest("Rudeword")])
    player = sit_at(visit, server, match, ana)
    expect(seat(player, 1)).to_contain_text("Rudeword")

    address = f"{own_server.url}{MATCHES}{match.header.id}/change/"
    admin = sign_in(address, "view_table", "moderate_table")
    button(admin.get_by_role("row", name="Rudeword"), "Blank this name").click()
    button(admin, "End this table").click()
    button(admin, "Yes, end them").click()
    expect(admin.get_by_text(match.header.secret.hex())).to_be_visible()

    expect(player.locator(RESULT)).to_contain_text("An administrator ended this game.")
    expect(seat(player, 1)).not_to_contain_text("Rudeword")
    button(player, "Check the dice").click()
    expect(player.locator("[data-verdict]")).to_contain_text("Consistent")


def test_the_site_tidies_by_itself(own_server):
    own_server.kill()
    lobby = stage("ludo", [Guest(), Guest()], start=False)
    stale = Table.objects.filter(pk=lobby.header.id)
    stale.update(opened_at=timezone.now() - timedelta(8))
    stale.get().log.update(at=0)
    own_server.start()
    assert wait_until(lambda: not stale.exists())
