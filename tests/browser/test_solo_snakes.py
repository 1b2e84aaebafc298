"""The guidebook's game, line by line. The arcade and the standalone form must both keep to it."""

import re

import pytest
from playwright.sync_api import expect

from board_arcade.engine import dice
from board_arcade.snakes.layouts import STANDARD
from tests.support.playing import (
    ROLL,
    YOUR_TURN,
    button,
    centre,
    expect_table,
    film,
    log_lines,
    note_animations,
    piece,
    play_a_round,
    play_to_the_end,
    sit_at,
    status,
)
from tests.support.staging import (
    Guest,
    stage,
)

SNAKES = "snakes-and-ladders"
NAMES = ["You", "Axle", "Bolt", "Cog"]
EVERY_KIND = {"walk", "six", "climb", "slide", "stay"}
SHORT_RACE = 60
LOAD_THE_DIE = """faces => {
    crypto.getRandomValues = bytes => bytes.fill((faces.shift() ?? 1) - 1);
}"""


@pytest.fixture(params=["games", "standalone"])
def game(request, visit, server):
    page = visit(f"{server.url}/{request.param}/{SNAKES}/", service_workers="block")
    expect_table(page, after=0)
    return page


def scores(game):
    return game.locator("[data-score]")


def square(game, number):
    return game.locator(f"[data-square='{number}']")


def expect_a_fresh_game(game):
    expect(scores(game)).to_have_text(["0"] * 4)
    expect(log_lines(game)).to_have_count(0)
    expect(game.locator("[data-die]")).to_have_attribute("data-face", "0")
    expect(status(game)).to_have_text(YOUR_TURN)
    expect(button(game, "Roll the dice")).to_be_enabled()


def by_the_book(name, origin, face):
    """What kind of move a roll makes, where it ends, and its line in the log."""
    landing, rolled = origin + face, f"{name} rolled {face} and"
    if landing > 100:
        needed = 100 - origin
        return "stay", origin, f"{rolled} stayed on {origin}: finishing takes exactly {needed}."
    if end := STANDARD.ladders.get(landing):
        return "climb", end, f"{rolled} climbed a ladder from {landing} to {end}."
    if end := STANDARD.snakes.get(landing):
        return "slide", end, f"{rolled} slid down a snake from {landing} to {end}."
    return "six" if face == 6 else "walk", landing, f"{rolled} moved from {origin} to {landing}."


def test_everyone_starts_off_the_board_and_then_stands_where_positions_says(game):
    expect_a_fresh_game(game)
    positions = game.get_by_role("list", name="Positions")
    expect(positions.locator(".ba-seat-name")).to_have_text(["Y", "Axle", "Bolt", "Cog"])
    expect(positions.locator(".ba-token")).to_have_text(list("YABC"))
    first_row = square(game, 1).bounding_box()
    for number, letter in enumerate("YABC"):
        expect(piece(game, number, 0)).to_have_text(letter)
        assert centre(piece(game, number, 0))[1] > first_row["y"] + first_row["height"]

    play_a_round(game)
    for number, place in enumerate(scores(game).all_inner_texts()):
        box, (x, y) = square(game, place).bounding_box(), centre(piece(game, number, 0))
        assert 0 < x - box["x"] < box["width"]
        assert 0 < y - box["y"] < box["height"]


def faces_of(match):
    header = match.header
    return [
        dice.face(header.secret, header.public_id, match.seeds, number % 4, number // 4)
        for number in range(SHORT_RACE)
    ]


def starts_a_short_race_with_every_kind_of_move(match):
    places, kinds = [0, 0, 0, 0], set()
    for number, face in enumerate(faces_of(match)):
        kind, places[number % 4], _ = by_the_book("", places[number % 4], face)
        kinds.add(kind)
        if 100 in places:
            return kinds == EVERY_KIND
    return False


@pytest.mark.parametrize("form", ["games", "standalone"])
def test_a_whole_game_follows_the_house_rules_and_new_game_then_does_not_ask(visit, server, form):
    guest = Guest()
    match = stage(SNAKES, [guest], opening=starts_a_short_race_with_every_kind_of_move)
    if form == "games":
        game = sit_at(visit, server, match, guest, service_workers="block")
    else:
        game = visit(f"{server.url}/standalone/{SNAKES}/", service_workers="block")
        expect_table(game, after=0)
        game.evaluate(LOAD_THE_DIE, faces_of(match))
    screens = film(game)
    result = play_to_the_end(game)
    assert check_screens(screens()) == EVERY_KIND

    assert result == (
        "You win!" if status(game).inner_text() == "You win!" else "You share 2nd place."
    )
    expect(button(game, "Roll the dice")).to_be_disabled()
    button(game, "New game").click()
    expect_a_fresh_game(game)
    expect(game.locator(".ba-result")).to_have_count(0)


def check_screens(screens):
    """Replays the faces in the log by the book, and returns the kinds of move that came up."""
    lines = {s["after"] - age: line for s in screens for age, line in enumerate(s["log"])}
    history, faces, kinds = [[0, 0, 0, 0]], [["", 0]], set()
    for number in range(1, max(lines) + 1):
        seat, places = (number - 1) % 4, list(history[-1])
        assert 100 not in places
        face = int(re.search(r"rolled ([1-6]) ", lines[number])[1])
        kind, places[seat], line = by_the_book(NAMES[seat], places[seat], face)
        assert lines[number] == line
        history.append(places)
        faces.append([NAMES[seat], face])
        kinds.add(kind)
    assert 100 in history[-1]

    for screen in screens:
        after = screen["after"]
        places, turn = history[after], after % 4
        if 100 in places:
            winner = places.index(100)
            said = f"{NAMES[winner]} wins!" if winner else "You win!"
        else:
            said = f"It is {NAMES[turn]}'s turn." if turn else YOUR_TURN
        assert screen["status"] == said
        assert screen["scores"] == [str(place) for place in places]
        assert screen["die"] == faces[after]
        assert len(screen["log"]) == min(after, 4)
        assert screen["clock"] is None
        assert not screen["moves"]
        assert said == YOUR_TURN or not screen["can_roll"]
    return kinds


def test_the_keyboard_rolls_turn_after_turn(game):
    roll = button(game, "Roll the dice")
    for _ in range(10):
        game.keyboard.press("Tab")
        if roll.evaluate("node => node === document.activeElement"):
            break
    for rounds, key in enumerate(["Enter", "Enter", "Space", "Space"], 1):
        game.keyboard.press(key)
        expect_table(game, after=4 * rounds)
        expect(roll).to_be_enabled()
        expect(roll).to_be_focused()


def test_movement_respects_reduced_motion_and_is_told_in_text(game):
    play_a_round(game)
    animated = note_animations(game)
    for motion, moves in [("reduce", False), ("no-preference", True)]:
        game.emulate_media(reduced_motion=motion)
        play_a_round(game)
        assert bool(animated()) is moves
        expect(log_lines(game)).to_contain_text([f"{name} rolled" for name in reversed(NAMES)])


def test_new_game_asks_first_and_keep_playing_cancels(game):
    play_a_round(game)
    before = scores(game).all_inner_texts()
    button(game, "New game").click()
    expect(game.get_by_role("dialog", name="Start a new game?")).to_be_visible()
    button(game, "Keep playing").click()
    expect(game.get_by_role("dialog")).to_have_count(0)
    expect(scores(game)).to_have_text(before)

    button(game, "New game").click()
    button(game, "Start new game").click()
    expect_a_fresh_game(game)
    play_a_round(game)


def test_the_game_waits_with_no_clock_or_pause_button_and_a_reload_starts_afresh(game):
    play_a_round(game)
    expect(game.get_by_role("timer")).to_have_count(0)
    buttons = game.locator("[data-table]").get_by_role("button")
    people = [] if "/standalone/" in game.url else ["Friends", "Anyone"]
    expect(buttons).to_have_text([*people, re.compile("Roll the dice"), "Whole log", "New game"])
    expect_table(game, after=4)

    game.reload()
    expect_a_fresh_game(game)
    assert game.evaluate("localStorage.length") == 0


def test_the_guidebook_opens_in_a_new_tab_and_leaves_the_round_alone(game):
    play_a_round(game)
    with game.expect_popup() as opened:
        game.get_by_role("link", name="Guidebook").click()
    expect(opened.value.get_by_role("heading", level=1)).to_contain_text("Snakes and Ladders")
    opened.value.close()
    game.locator(ROLL).click()
    expect_table(game, after=8)
