"""Ludo and Parchís against bots: the die, the board and the buttons under it."""

from itertools import product

import pytest
from playwright.sync_api import expect

from board_arcade.storage import log
from tests.support.playing import (
    MOVE,
    ROLL,
    button,
    centre,
    expect_table,
    film,
    holding_next,
    note_notices,
    piece,
    piece_places,
    post_command,
    sit_at,
)
from tests.support.servers import wait_until
from tests.support.staging import (
    Guest,
    after_next_roll,
    awaits_choice,
    awaits_roll,
    next_face,
    stage,
    stored,
)

both_boards = pytest.mark.parametrize("slug", ["ludo", "parchis"])


def has_plain_choice(match):
    """Several pieces on the track can move, and none would land where another stands."""
    moves = match.position.moves
    steps = [step for move in moves for step in (move.origin, move.target)]
    return awaits_choice(match) and min(steps) >= 0 and len(set(steps)) == len(steps)


def first_move_shown(screens, match):
    """The log's line for the action after `match`."""
    screen = wait_until(lambda: next((s for s in screens() if s["after"] > match.actions), None))
    return screen["log"][screen["after"] - match.actions - 1]


@both_boards
def test_a_tap_on_the_die_makes_pieces_glow_and_marks_their_landings(visit, server, slug):
    guest = Guest()
    match = stage(slug, [guest], until=lambda m: awaits_roll(m) and after_next_roll(m).moves[1:])
    moves, steps = after_next_roll(match).moves, match.position.pieces[0]
    page = sit_at(visit, server, match, guest, has_touch=True)
    expect(page.locator("[data-movable], .ba-target")).to_have_count(0)

    page.locator("[data-die]").tap()
    expect(page.locator(MOVE)).to_have_count(len(moves))
    expect(page.locator("[data-die]")).to_have_attribute("data-face", str(next_face(match)))
    expect(page.locator(".ba-target")).to_have_count(len(moves))
    for number, step in enumerate(steps):
        glow = expect(piece(page, 0, number).locator(".ba-glow"))
        can_move = any(move.origin == step for move in moves)
        (glow.not_to_have_css if can_move else glow.to_have_css)("fill", "none")
    for move in moves:
        x, y = match.setup.presenter.board.point(0, move.piece, move.target)
        mark = page.locator(f".ba-target[data-action='move {move.origin}']")
        assert mark.get_attribute("transform").startswith(f"translate({x:g} {y:g})")


@pytest.mark.parametrize(
    ("slug", "aim"), [*product(["ludo", "parchis"], ["piece", "mark"]), ("ludo", "button")]
)
def test_a_piece_is_moved_by_a_tap_on_its(visit, server, slug, aim):
    guest = Guest()
    match = stage(slug, [guest], until=has_plain_choice)
    move = match.position.moves[-1]
    page = sit_at(visit, server, match, guest, has_touch=True)
    screens = film(page)
    aims = {
        "piece": piece(page, 0, move.piece),
        "mark": page.locator(f".ba-target[data-action='move {move.origin}']"),
        "button": page.get_by_role("button", name=f"Piece {move.piece + 1}:"),
    }
    x, y = centre(aims[aim])
    page.touchscreen.tap(x + 3, y - 3)
    assert f"piece {move.piece + 1}" in first_move_shown(screens, match)


def test_the_keyboard_goes_from_roll_to_the_moves_and_back(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=lambda m: awaits_roll(m) and after_next_roll(m).moves[1:])
    page = sit_at(visit, server, match, guest)
    page.locator(ROLL).press("Enter")
    expect(page.locator(MOVE).first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(ROLL)).to_be_focused()


@both_boards
def test_a_lone_move_plays_itself(visit, server, slug):
    guest = Guest()
    match = stage(
        slug, [guest], until=lambda m: awaits_roll(m) and len(after_next_roll(m).moves) == 1
    )
    page = sit_at(visit, server, match, guest)
    screens = film(page)
    page.locator(ROLL).click()
    wait_until(lambda: any(s["after"] > match.actions + 1 for s in screens()))
    assert "There is nothing to choose, so the turn plays itself." in [
        s["status"] for s in screens()
    ]
    assert not any(screen["moves"] for screen in screens())


@both_boards
def test_the_games_page_returns_to_the_same_match(visit, server, slug):
    guest = Guest()
    match = stage(slug, [guest], until=has_plain_choice)
    page = sit_at(visit, server, match, guest)
    places, offers = piece_places(page), page.locator(MOVE).all_inner_texts()
    for go_back in (page.reload, lambda: page.goto(f"{server.url}/games/{slug}/")):
        go_back()
        expect_table(page, after=match.actions, connection="socket")
        expect(page.locator(MOVE)).to_have_text(offers)
        assert piece_places(page) == places


def test_a_late_answer_about_the_old_match_does_not_undo_new_game(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=has_plain_choice)
    page = sit_at(visit, server, match, guest)
    # Both the tap and the push ask for the old table, and one answer is held back.
    with holding_next(page, f"/{match.header.code}/part/"):
        button(page, "New game").click()
        button(page, "Start new game").click()
        expect_table(page, after=0)

    page.locator(ROLL).click()
    expect(page.locator("[data-log] li").first).to_be_visible()
    assert stored(match).sequel in page.url


def test_a_double_tap_or_a_second_roll_while_a_move_waits_is_one_roll(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=lambda m: awaits_roll(m) and after_next_roll(m).moves[1:])
    page = sit_at(visit, server, match, guest)
    notices = note_notices(page)
    page.locator(ROLL).evaluate("roll => { roll.click(); roll.click(); }")
    expect(page.locator(MOVE).first).to_be_visible()
    page.locator("[data-die]").click(force=True)
    assert post_command(page, do="roll", after=match.actions) == "stale"
    assert post_command(page, do="roll", after=match.actions + 1) == "move_expected"
    assert stored(match).actions == match.actions + 1
    assert notices() == []


def crowd_with_own_move(match):
    """The move of a piece that shares its square with two other colours, and all who are there."""
    for move in match.position.moves if awaits_choice(match) else ():
        for crowd in match.position.occupants:
            if (0, move.piece) in crowd and len({seat for seat, _ in crowd}) == len(crowd) == 3:
                return move, crowd
    return None


def test_three_colours_on_one_star_are_all_visible_and_yours_can_be_picked(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=crowd_with_own_move)
    move, crowd = crowd_with_own_move(match)
    page = sit_at(visit, server, match, guest, has_touch=True)
    for token in crowd:
        on_top = piece(page, *token).locator(".ba-token")
        assert on_top.evaluate(
            "(node, [x, y]) => node.contains(document.elementFromPoint(x, y))", centre(on_top)
        )
    page.touchscreen.tap(*centre(piece(page, 0, move.piece)))
    wait_until(lambda: stored(match).actions > match.actions)
    later = log.entries_after(match.header.id, match.version)
    assert next(entry for entry in later if entry.kind == "move").data["from"] == move.origin
