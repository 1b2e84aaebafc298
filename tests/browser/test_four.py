"""Four in a Row by touch, by keyboard and without scripts."""

import re
import time

import pytest
from playwright.sync_api import expect

from board_arcade.four.rules import Drop
from board_arcade.matches.decide import Decision
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.play import add_action
from board_arcade.storage import store
from tests.support.four_in_a_row import BEATS_NORMAL, DRAW, RULES, TWO_LINES, after
from tests.support.playing import (
    MOVE,
    RESULT,
    button,
    centre,
    expect_table,
    log_lines,
    piece,
    piece_places,
    replayed_download,
    seat,
    sit_at,
    status,
    table_url,
)
from tests.support.staging import Guest, stage

SLUG = "four-in-a-row"
SMALL_PHONE = {"width": 360, "height": 640}
YOUR_TURN = "Your turn. Choose a column."
# Column 4 is full, and the first seat can win in column 1.
ONE_FROM_A_WIN = "444444355322"


def staged(guests, columns):
    draft = Draft(stage(SLUG, guests), frozenset(), time.time())
    for column in columns:
        add_action(draft, Drop(int(column) - 1))
    store.append([Decision(draft.match, tuple(draft.entries))])
    return draft.match


def tap_column(page, column, height=0.5):
    box = page.locator("[data-board]").bounding_box()
    x = box["x"] + box["width"] * (int(column) - 0.5) / 7
    page.touchscreen.tap(x, box["y"] + box["height"] * height)


def column_button(page, column):
    return page.get_by_role("button", name=f"Column {column},")


def expect_no_dice(page):
    expect(page.locator("[data-die], [data-roll], [data-faces], [data-verdict]")).to_have_count(0)
    # Closed sections count too.
    words = " ".join(page.locator("[data-body], .ba-play").all_text_contents())
    assert not re.search(r"\b(dic?e|rolls?)\b", words, re.I), words


def lines_drawn(page):
    return page.locator(".ba-line polyline:first-child").evaluate_all(
        "nodes => nodes.map(node => [...node.points].map(({ x, y }) => [x, y]))"
    )


def overlap(first, second):
    one, other = first.bounding_box(), second.bounding_box()
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_taps_on_columns_play_a_solo_game_from_its_page_to_a_win(visit, server):
    page = visit(f"{server.url}/games/{SLUG}/", has_touch=True)
    expect_no_dice(page)
    for played in range(0, len(BEATS_NORMAL), 2):
        expect_table(page, after=played)
        expect(status(page)).to_have_text(YOUR_TURN)
        tap_column(page, BEATS_NORMAL[played], height=(0.03, 0.5, 0.97)[played % 3])

    expect(page.locator(f"{RESULT} h2")).to_have_text("You win!")
    expect(page.locator(".ba-piece")).to_have_count(len(BEATS_NORMAL))
    expect(page.locator(".ba-line")).to_have_count(1)
    expect_no_dice(page)
    assert "Result: Orange (seat 0) won." in replayed_download(page)


def test_a_room_of_two_plays_to_a_draw(visit, server):
    guests = [Guest("Ana"), Guest("Zoë")]
    match = staged(guests, DRAW[:26])
    pages = [sit_at(visit, server, match, guest, has_touch=True) for guest in guests]
    # The last disc has only one place to go, so it plays itself.
    for played in range(match.actions, len(DRAW) - 1):
        page = pages[played % 2]
        expect_table(page, after=played)
        expect(status(page)).to_have_text(YOUR_TURN)
        tap_column(page, DRAW[played])

    for page in pages:
        expect(page.locator(RESULT)).to_contain_text("The board is full")
        expect(page.locator(f"{RESULT} h2")).to_contain_text("draw")
        expect(page.locator(".ba-piece")).to_have_count(42)
        expect(page.locator(".ba-line")).to_have_count(0)
        expect_no_dice(page)
    assert "Result: a draw." in replayed_download(pages[1])


def test_the_lobby_says_nothing_of_dice(visit, server):
    guest = Guest("Ana")
    page = visit(table_url(server, stage(SLUG, [guest], solo=False, start=False)), guest)
    expect_table(page, stage="lobby", connection="socket")
    expect_no_dice(page)


def test_a_whole_game_by_keyboard(visit, server):
    page = visit(f"{server.url}/games/{SLUG}/")
    expect_table(page, after=0)
    column_button(page, at := 1).focus()
    for played in range(0, len(BEATS_NORMAL), 2):
        expect_table(page, after=played)
        expect(page.locator(f"{MOVE}:focus")).to_have_count(1)
        offered = [drop.column + 1 for drop in RULES.actions(after(BEATS_NORMAL[:played]))]
        if at in offered:
            expect(column_button(page, at)).to_be_focused()
        start = offered.index(int(page.locator(f"{MOVE}:focus").get_attribute("value")[-1]))
        distance = offered.index(at := int(BEATS_NORMAL[played])) - start
        for _ in range(abs(distance)):
            page.keyboard.press("Tab" if distance > 0 else "ArrowLeft")
        page.keyboard.press("Enter" if played % 4 else "Space")

    expect(page.locator("[data-announcer]")).to_contain_text("You win!")
    expect(seat(page, 0).locator("[data-position]")).to_contain_text("column 4, rows 1, ")
    expect(button(page, "Play again")).to_be_visible()
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        page.keyboard.press(key)
    # This time the bot begins.
    expect_table(page, after=1, acting=0)
    expect(page.locator(f"{MOVE}:focus")).to_have_count(1)


def test_a_falling_disc_passes_behind_the_face_and_is_marked_as_the_latest(visit, server, times):
    times(BOT_DELAY=3600)
    guest = Guest()
    page = sit_at(visit, server, staged([guest], "44"), guest, reduced_motion="no-preference")
    column_button(page, 4).hover()
    landing = centre(page.locator(".ba-target:visible"))
    column_button(page, 4).click()
    expect(page.locator("[data-last]")).to_have_attribute("data-piece", "4.3")
    assert centre(piece(page, 0, "4.3").locator(".ba-halo")) == pytest.approx(landing, abs=1)
    expect(page.locator("[data-pieces] ~ .ba-four .ba-four-plank")).to_have_count(7)


def test_every_winning_line_is_drawn_and_the_result_does_not_cover_it(visit, server):
    guest = Guest()
    page = sit_at(visit, server, staged([guest], TWO_LINES[:-1]), guest)
    column_button(page, TWO_LINES[-1]).click()
    expect(page.locator(RESULT)).to_contain_text("A diagonal from column 3 to 6.")
    places = piece_places(page)
    lines = ["3.1 3.2 3.3 3.4", "3.4 4.3 5.2 6.1"]
    assert lines_drawn(page) == [[places[f"0.{key}"] for key in line.split()] for line in lines]
    for size in (SMALL_PHONE, {"width": 844, "height": 390}, {"width": 1280, "height": 800}):
        page.set_viewport_size(size)
        assert not overlap(page.locator(RESULT), page.locator("[data-board]"))
        expect(button(page, "Play again")).to_be_in_viewport(ratio=1)


def test_a_hint_names_a_column_and_says_why(visit, server):
    guest = Guest()
    page = sit_at(visit, server, staged([guest], "717273"), guest)
    button(page, "Hint").click()
    expect(page.locator("[data-advice]")).to_contain_text("Column 7, row 4. It wins the game.")
    expect(page.locator("[data-advised]")).to_have_attribute("value", "drop 7")
    expect(page.locator(".ba-target:visible")).to_have_attribute("data-action", "drop 7")


def test_without_scripts_from_the_first_tap_to_the_winning_line(visit, server, times):
    times(BOT_DELAY=3600)

    def press(control):
        with page.expect_navigation():
            control.press("Enter")

    page = visit(f"{server.url}/games/{SLUG}/", java_script_enabled=False)
    press(column_button(page, 2))
    press(button(page, "Continue"))
    expect(log_lines(page)).to_contain_text(["Bolt dropped", "You dropped a disc in column 2"])
    expect(page.locator("[data-last]")).to_have_attribute("data-seat", "1")
    expect_no_dice(page)

    guest = Guest()
    url = table_url(server, staged([guest], ONE_FROM_A_WIN))
    page = visit(url, guest, java_script_enabled=False)
    press(button(page, "Column 1, row 1"))
    expect(page.locator(f"{RESULT} h2")).to_have_text("You win!")
    expect(page.locator(".ba-line")).to_have_count(1)


def test_the_replay_adds_discs_and_takes_them_back(visit, server):
    page = visit(table_url(server, staged([Guest("Ana"), Guest("Zoë")], "1212121")))
    final = piece_places(page)
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", "0")
    expect_no_dice(page)
    page.get_by_role("slider", name="Step").press("End")
    for name, discs in [("Previous", 6), ("Previous", 5), ("Next", 6), ("Next", 7)]:
        button(page, name).click()
        expect(status(page)).to_contain_text(f"Step {discs} of 7.")
        expect(page.locator(".ba-piece")).to_have_count(discs)
        expect(page.locator(".ba-line")).to_have_count(int(discs == 7))
    assert piece_places(page) == final


def test_on_a_small_phone_all_fits_and_each_button_is_under_its_column(visit, server):
    guest = Guest()
    match = staged([guest], ONE_FROM_A_WIN)
    page = sit_at(visit, server, match, guest, viewport=SMALL_PHONE)
    for part in (page.locator("[data-board]"), button(page, "Hint"), log_lines(page).first):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(MOVE)).to_have_count(6)
    for column in (1, 2, 3, 5, 6, 7):
        control, number = column_button(page, column), page.locator(".ba-four-numbers text")
        expect(control).to_be_in_viewport(ratio=1)
        assert min(control.bounding_box()["width"], control.bounding_box()["height"]) >= 44
        assert centre(control)[0] == pytest.approx(centre(number.nth(column - 1))[0], abs=2)


def test_axe_finds_nothing(visit, server, audit):
    guest = Guest()
    page = sit_at(visit, server, staged([guest], ONE_FROM_A_WIN), guest)
    button(page, "Hint").click()
    expect(page.locator("[data-advice]")).to_be_visible()
    findings = audit(page)
    column_button(page, 1).click()
    expect(page.locator(RESULT)).to_be_visible()
    audit(page)
    page.goto(f"{server.url}/games/{SLUG}/guide/")
    audit(page)
    assert not findings, "\n".join(findings)
