"""An editor's work in the admin, and what a guest sees of it."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from board_arcade.models import Listing
from tests.support.cataloguing import LISTINGS, picture
from tests.support.playing import (
    ROLL,
    button,
    expect_notice,
    expect_table,
    play_to_the_end,
    table_url,
)
from tests.support.staging import (
    Guest,
    is_one_turn_from_winning,
    stage,
)

TITLE = "Quick team Ludo"


@pytest.fixture(autouse=True)
def no_listing_left():
    yield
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
        editor.get_by_role("checkbox", name=label, exact=True).check()
    cover = {"name": "IMG_1.JPG", "mimeType": "image/jpeg", "buffer": picture().read()}
    chooser = editor.get_by_label("Upload a cover")
    chooser.evaluate("(field) => (field.dataset.maxBytes = 5000)")
    chooser.set_input_files({**cover, "buffer": bytes(5001)})
    expect(editor.get_by_role("alert")).to_contain_text("over 20 MB")
    expect(chooser).to_have_value("")
    chooser.set_input_files(cover)
    expect(editor.get_by_role("alert")).to_have_count(0)
    editor.locator("#id_cover_alt").fill("A red board")
    save(editor, "Draft")

    editor.get_by_role("link", name="View on site").click()
    expect(editor.get_by_role("note")).to_contain_text("Preview (Draft)")
    expect(editor.locator(".ba-piece")).to_have_count(16)
    player = Guest()
    guest = visit(editor.url, player)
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

    nearly_won = stage("quick-team-ludo", [player], until=is_one_turn_from_winning)
    guest.goto(table_url(server, nearly_won))

    save(editor, "Retired")
    latecomer = visit(f"{server.url}/games/quick-team-ludo/")
    expect(latecomer.get_by_role("heading", name="This game has been retired")).to_be_visible()
    assert play_to_the_end(guest) == "Your team wins!"
    with expect_notice(guest, "No new games"):
        button(guest, "Play again").click()
