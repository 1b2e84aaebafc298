"""An operator's own board, played to the last place by a family on changing devices."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from board_arcade.matches.codes import read_code
from board_arcade.models import Listing
from board_arcade.results import finished_matches
from board_arcade.storage import reading
from tests.support.cataloguing import LISTINGS
from tests.support.framed_pages import game_in
from tests.support.lobbies import lobby_alone
from tests.support.playing import (
    ROLL,
    button,
    expect_table,
    log_lines,
    notice,
    open_settings,
    play_to_the_end,
    replayed_download,
    seat,
    settle,
)
from tests.support.servers import wait_until
from tests.support.staging import Guest, stage, stored

SLUG = "our-board"
PASTED = "From\tTo\n" + "".join(f"{foot}\t{foot + 50}\n" for foot in range(7, 13)) + "70\t64\n"
# Thirty long ones, which cross each other and most of the numbers.
TANGLE = " ".join(f"{n}-{100 - n}" if n % 2 else f"{100 - n}-{n}" for n in range(1, 31))


@pytest.fixture(autouse=True)
def no_listing_left():
    yield
    Listing.objects.filter(slug=SLUG).delete()


def publish_a_board(editor):
    editor.locator("#id_title").press_sequentially("Our board")
    editor.locator("#id_game").select_option("snakes")
    typed, preview = editor.get_by_label("Own board"), editor.locator(".ba-option-preview")
    expect(preview).to_contain_text("40.19 turns")
    button(editor, "Make a random fair board").click()
    expect(preview).to_contain_text("On the standard board it is 40.19.")
    expect(typed).not_to_have_value("")
    typed.fill(PASTED + "57\t3")
    expect(preview).to_have_text("One cannot end where another starts: 7-57, 57-3.")
    typed.fill(PASTED)
    expect(preview).to_contain_text("Ladders: 6. Snakes: 1.")
    expect(preview.locator("[data-snake='70-64']")).to_be_visible()
    editor.get_by_label("Status").select_option(label="Published")
    with editor.expect_navigation():
        button(editor, "Save").click()


def join(visit, link, name):
    page = visit(link)
    page.get_by_label("Your name (optional)").fill(name)
    button(page, "Join").click()
    expect(page.get_by_label("Invite link")).to_be_visible()
    return page


def test_three_guests_play_a_pasted_board_to_last_place_and_one_changes_device(
    visit, server, sign_in
):
    publish_a_board(sign_in(f"{server.url}{LISTINGS}add/", "add_listing", "change_listing"))
    ana = visit(f"{server.url}/games/{SLUG}/")
    ana.get_by_text("Options").click()
    ana.get_by_role("radio", name="3").check()
    ana.get_by_text("House rules").click()
    ana.get_by_label("Play on for places").check()
    button(ana, "Play with friends").click()
    link = ana.get_by_label("Invite link").input_value()
    expect_table(ana, connection="socket")
    ana.get_by_label("Turn clock").select_option(label="Off")
    wait_until(lambda: not reading.load(read_code(link)).settings.clock)
    bo, cy = (join(visit, link, name) for name in ("Bo", "Cy"))
    expect(seat(ana, 2)).to_contain_text("Cy")
    button(ana, "Start the game").click()
    ana.locator(ROLL).click()
    expect(bo.locator(ROLL)).to_be_visible()
    expect(cy.get_by_text("House rules: Play on for places")).to_be_visible()

    button(open_settings(bo), "Move to another device").click()
    tablet = visit(server.url)
    tablet.get_by_label("The code of a room or a seat").fill(bo.locator("[data-code]").inner_text())
    button(tablet, "Go to the table").click()
    expect_table(tablet, connection="socket")
    button(tablet, "Play on this device").click()
    expect(notice(bo)).to_have_text("Your seat has moved to another device.")
    expect(bo.get_by_role("dialog")).to_have_count(0)
    expect(bo.locator(ROLL)).to_have_count(0)
    tablet.locator(ROLL).click()
    expect(log_lines(bo).first).to_contain_text("Bo rolled")

    play_to_the_end(ana, tablet, cy)
    (result,) = (each for each in finished_matches(limit=10_000) if each.listing == SLUG)
    places = [each.place for each in result.seats]
    assert sorted(places) == [1, 2, 3]
    assert [(each.name, each.quit) for each in result.seats[1:]] == [("Bo", False), ("Cy", False)]
    expect(tablet.locator(".ba-figures td:first-of-type:visible")).to_have_text(["1", "2", "3"])
    expect(tablet.locator(".ba-figures tbody th").nth(places[1] - 1)).to_contain_text("Bo")
    said = replayed_download(tablet)
    assert "Play on for places, Own board" in said
    assert f"Places: {str(places)[1:-1]}." in said
    assert "The record is consistent." in said


def test_a_seat_moves_between_frames_by_its_link_and_by_its_typed_code(visit, publish):
    url = publish("ludo")
    first = game_in(visit(url))
    button(first, "Play with friends").click()
    expect(first.get_by_role("img", name="The link as a QR code")).to_be_visible()
    button(first, "Move to another device").click()
    link = first.locator("[data-link]").input_value()
    assert link.startswith(url)

    second = game_in(visit(link))
    button(second, "Play on this device").click()
    expect(button(second, "Start the game")).to_be_visible()
    expect(button(first, "Join")).to_be_visible()
    button(second, "Move to another device").click()
    first.get_by_text("Got a code?", exact=True).click()
    code = second.locator("[data-code]").inner_text().lower()
    typed, other = (
        first.get_by_label("The code of a room or a seat"),
        stage("backgammon", [Guest()]),
    )
    typed.fill(other.header.code)
    button(first, "Go to the table").click()
    expect(first.get_by_text("That code is for another game.")).to_be_visible()
    typed.fill(code)
    button(first, "Go to the table").click()
    button(first, "Play on this device").click()
    expect(button(first, "Start the game")).to_be_visible()
    expect(game_in(visit(link)).get_by_text("No table has that code.")).to_be_visible()


def test_the_lobbys_house_rules_stay_open_while_they_are_chosen(visit, server):
    match, page = lobby_alone(visit, server)
    expect(page.get_by_label("Three tries")).to_be_hidden()
    page.get_by_text("House rules").click()
    for rule, shown in (("Three tries", "Three tries"), ("Head start", "Three tries · Head start")):
        page.get_by_label(rule).check()
        expect(page.locator("summary", has_text=f"House rules: {shown}")).to_be_visible()
        settle(page, match)
    assert stored(match).position.pieces[0] == (0, -1, -1, -1)


def test_no_snake_or_ladder_shows_through_a_number(visit, server):
    Listing.objects.create(
        title="Tangle", slug=SLUG, game="snakes", status="published", options={"jumps": TANGLE}
    )
    page = visit(f"{server.url}/games/{SLUG}/")
    board = page.locator("[data-board]")

    def picture(css):
        style = f"[data-pieces] {{ display: none }} {css}"
        return Image.open(BytesIO(board.screenshot(style=style))).convert("L")

    bare = ":is(.ba-snake, .ba-ladder) { display: none }"
    unnumbered = ".ba-snakes-numbers { display: none }"
    ink = ImageChops.difference(picture(bare), picture(f"{bare} {unnumbered}"))
    behind = ImageChops.difference(picture(unnumbered), picture(f"{bare} {unnumbered}"))
    pairs = zip(ink.tobytes(), behind.tobytes(), strict=True)
    disturbances = [change for is_ink, change in pairs if is_ink > 60]
    assert len(disturbances) > 1000
    assert max(behind.tobytes()) > 100
    assert max(disturbances) < 40
