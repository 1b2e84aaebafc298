"""The guidebook's game, line by line. These tests use only the page that `game` gives them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    ROLL,
    YOUR_TURN,
    button,
    centre,
    expect_table,
    film,
    log_lines,
    piece,
    play_a_round,
    play_to_the_end,
    status,
)

NAMES = ["You", "A", "B", "C"]


@pytest.fixture(params=["games", "standalone"])
def game(request, visit, server):
    page = visit(f"{server.url}/{request.param}/snakes-and-ladders/")
    expect_table(page, after=0)
    return page


def scores(game):
    return game.locator("[data-score]")


def square(game, number):
    return game.locator(f"[data-square='{number}']")


def jumps(game, kind):
    ends = (node.get_attribute(f"data-{kind}") for node in game.locator(f"[data-{kind}]").all())
    return dict(map(int, pair.split("-")) for pair in ends)


def paint(locator, part):
    colour = locator.evaluate("(node, part) => getComputedStyle(node)[part]", part)
    return [float(value) for value in re.findall(r"[\d.]+", colour)[:3]]


def expect_a_fresh_game(game):
    expect(scores(game)).to_have_text(["0"] * 4)
    expect(log_lines(game)).to_have_count(0)
    expect(game.locator("[data-die]")).to_have_attribute("data-face", "0")
    expect(status(game)).to_have_text(YOUR_TURN)
    expect(button(game, "Roll the dice")).to_be_enabled()


def by_the_book(name, origin, face, ladders, snakes):
    """What kind of move a roll makes, where it ends, and its line in the log."""
    landing, rolled = origin + face, f"{name} rolled {face} and"
    if landing > 100:
        needed = 100 - origin
        return "stay", origin, f"{rolled} stayed on {origin}: finishing takes exactly {needed}."
    if end := ladders.get(landing):
        return "climb", end, f"{rolled} climbed a ladder from {landing} to {end}."
    if end := snakes.get(landing):
        return "slide", end, f"{rolled} slid down a snake from {landing} to {end}."
    return "six" if face == 6 else "walk", landing, f"{rolled} moved from {origin} to {landing}."


def test_everyone_starts_off_the_board_and_you_play_first(game):
    expect_a_fresh_game(game)
    positions = game.get_by_role("list", name="Positions")
    expect(positions.locator(".ba-seat-name")).to_have_text(list("YABC"))
    first_row = square(game, 1).bounding_box()
    for seat, letter in enumerate("YABC"):
        expect(piece(game, seat, 0)).to_have_text(letter)
        assert centre(piece(game, seat, 0))[1] > first_row["y"] + first_row["height"]


def test_your_counter_is_teal(game):
    red, green, blue = paint(piece(game, 0, 0).locator(".ba-token > circle"), "fill")
    assert min(green, blue) > 2 * red
    assert green == pytest.approx(blue, rel=0.2)


def test_numbered_rows_wind_from_bottom_left_to_top_left(game):
    boxes = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    squares = game.locator("[data-square]").evaluate_all(boxes)
    labels = game.locator(".ba-snakes-numbers text")
    expect(labels).to_have_text([str(number) for number in range(1, 101)])
    first, pitch = squares[0], squares[1]["x"] - squares[0]["x"]
    assert pitch > 0
    for index, (box, label) in enumerate(zip(squares, labels.evaluate_all(boxes), strict=True)):
        row, along = divmod(index, 10)
        column = 9 - along if row % 2 else along
        wanted = (first["x"] + column * pitch, first["y"] - row * pitch)
        assert (box["x"], box["y"]) == pytest.approx(wanted, abs=1)
        assert box["left"] < label["x"] + label["width"] / 2 < box["right"]
        assert box["top"] < label["y"] + label["height"] / 2 < box["bottom"]


def test_brown_ladders_lead_up_and_red_snakes_down(game):
    ladders, snakes = jumps(game, "ladder"), jumps(game, "snake")
    assert (ladders[3], snakes[17]) == (22, 4)
    assert all(foot < top for foot, top in ladders.items())
    assert all(head > tail for head, tail in snakes.items())
    for rail in game.locator(".ba-ladder-rail").all():
        red, green, blue = paint(rail, "stroke")
        assert red > green > max(blue, red / 2)
    for body in game.locator("[data-snake] [data-body]").all():
        red, green, blue = paint(body, "fill")
        assert red > 2 * max(green, blue)


def test_a_counter_stands_on_the_square_that_positions_gives(game):
    play_a_round(game)
    for seat, number in enumerate(scores(game).all_inner_texts()):
        box, (x, y) = square(game, number).bounding_box(), centre(piece(game, seat, 0))
        assert 0 < x - box["x"] < box["width"]
        assert 0 < y - box["y"] < box["height"]


def test_every_screen_of_a_whole_game_follows_the_house_rules(game):
    ladders, snakes = jumps(game, "ladder"), jumps(game, "snake")
    unseen = {"walk", "six", "climb", "slide", "stay"}
    # About half of all games have an overshoot.
    for _ in range(30):
        screens = film(game)
        play_to_the_end(game)
        unseen -= check_screens(screens(), ladders, snakes)
        if not unseen:
            break
        game.reload()
    assert not unseen


def check_screens(screens, ladders, snakes):
    """Replays the faces in the log by the book, and returns the kinds of move that came up."""
    lines = {s["after"] - age: line for s in screens for age, line in enumerate(s["log"])}
    history, dice, kinds = [[0, 0, 0, 0]], [["", 0]], set()
    for number in range(1, max(lines) + 1):
        seat, places = (number - 1) % 4, list(history[-1])
        assert 100 not in places
        face = int(re.search(r"rolled ([1-6]) ", lines[number])[1])
        kind, places[seat], line = by_the_book(NAMES[seat], places[seat], face, ladders, snakes)
        assert lines[number] == line
        history.append(places)
        dice.append([NAMES[seat], face])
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
        assert screen["die"] == dice[after]
        assert len(screen["log"]) == min(after, 4)
        assert screen["clock"] is None
        assert not screen["moves"]
        assert said == YOUR_TURN or not screen["can_roll"]
    return kinds


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_the_keyboard_rolls_turn_after_turn(game, key):
    roll = button(game, "Roll the dice")
    for _ in range(10):
        game.keyboard.press("Tab")
        if roll.evaluate("node => node === document.activeElement"):
            break
    for after in (4, 8):
        game.keyboard.press(key)
        expect_table(game, after=after)
        expect(roll).to_be_enabled()
        expect(roll).to_be_focused()


def test_the_game_waits_for_your_roll_with_no_clock_or_pause_button(game):
    play_a_round(game)
    expect(game.get_by_role("timer")).to_have_count(0)
    expect(game.locator("[data-table]").get_by_role("button")).to_have_text(
        [re.compile("Roll the dice"), "New game"]
    )
    expect_table(game, after=4)


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_movement_respects_reduced_motion_and_is_told_in_text(game, motion, moves):
    play_a_round(game)
    game.emulate_media(reduced_motion=motion)
    game.evaluate(
        """() => {
            const { animate } = Element.prototype;
            window.hasMoved = false;
            Element.prototype.animate = function (...args) {
                window.hasMoved = true;
                return animate.apply(this, args);
            };
        }"""
    )
    play_a_round(game)
    assert game.evaluate("hasMoved") is moves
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


def test_rolls_stop_at_the_result_and_new_game_then_does_not_ask(game):
    result = play_to_the_end(game)
    expect(status(game)).to_have_text(result)
    expect(button(game, "Roll the dice")).to_be_disabled()
    button(game, "New game").click()
    expect_a_fresh_game(game)
    expect(game.locator(".ba-result")).to_have_count(0)


def test_a_reload_starts_afresh_and_nothing_is_saved(game):
    play_a_round(game)
    game.reload()
    expect_a_fresh_game(game)
    assert game.evaluate("localStorage.length") == 0


def test_the_guidebook_opens_in_a_new_tab_and_leaves_the_round_alone(game):
    play_a_round(game)
    with game.context.expect_page() as opened:
        game.get_by_role("link", name="Guidebook").click()
    expect(opened.value.get_by_role("heading", level=1)).to_contain_text("Snakes and Ladders")
    game.locator(ROLL).click()
    expect_table(game, after=8)
