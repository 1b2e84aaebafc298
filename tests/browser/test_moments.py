"""What the board shows of a move: before it, during it and after it."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    MOVE,
    RESULT,
    ROLL,
    act_as,
    expect_table,
    note_animations,
    open_settings,
    piece,
    seat,
    sit_at,
)
from tests.support.servers import wait_until
from tests.support.spots import spots_on
from tests.support.staging import (
    Guest,
    awaits_choice,
    awaits_roll,
    by_button,
    is_one_roll_from_winning,
    stage,
)

SNAKES = "snakes-and-ladders"


@pytest.fixture(autouse=True)
def idle_bots(times):
    """So that the move under test stays the latest."""
    times(BOT_DELAY=3600)


def capture_in(match):
    position = match.position
    captures = (m for m in position.moves if match.setup.rules.victims(position.occupants, m))
    return awaits_choice(match) and next(captures, None)


def arrival_in(match):
    arrivals = (move for move in match.position.moves if move.target == match.setup.rules.home)
    return awaits_choice(match) and next(arrivals, None)


def in_motion(visit, server, slug, until):
    guest = Guest()
    match = stage(slug, [guest], until=until)
    page = sit_at(visit, server, match, guest, reduced_motion="no-preference")
    return page, match, note_animations(page)


def sparks(animated):
    return wait_until(lambda: set(animated()) - {"other"})


@pytest.mark.parametrize("find", [capture_in, arrival_in])
def test_a_capture_and_an_arrival_throw_sparks(visit, server, find):
    page, match, animated = in_motion(visit, server, "ludo", find)
    page.locator(f"{MOVE}[value='move {find(match).origin}']").click()
    expect_table(page, after=match.actions + 1)
    assert ("red" in sparks(animated)) is (find is arrival_in)
    assert len(sparks(animated)) == 1
    expect(page.locator("[data-effects] > *")).to_have_count(0)


def test_the_win_throws_confetti(visit, server):
    page, _, animated = in_motion(visit, server, SNAKES, is_one_roll_from_winning)
    page.locator(ROLL).click()
    expect(page.locator(RESULT)).to_be_visible()
    assert len(sparks(animated)) >= 5


def test_a_loss_throws_none_and_is_read_out(visit, server):
    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage(SNAKES, [ana, bo], seats=2, until=is_one_roll_from_winning)
    page = sit_at(visit, server, match, bo, reduced_motion="no-preference")
    animated = note_animations(page)
    act_as(ana, server, match.header.code, do="roll", after=match.actions)
    expect(page.locator("[data-announcer]")).to_contain_text("You came 2nd.")
    assert "purple" not in animated()


@pytest.mark.parametrize(
    ("find", "is_on"), [(capture_in, True), (arrival_in, True), (capture_in, False)]
)
def test_a_capture_and_an_arrival_vibrate_unless_that_is_off(visit, server, find, is_on):
    guest = Guest()
    match = stage("ludo", [guest], until=find)
    page = sit_at(visit, server, match, guest)
    page.evaluate("() => { window.buzzes = []; navigator.vibrate = (each) => buzzes.push(each); }")
    open_settings(page).get_by_label("Vibration").set_checked(is_on)
    page.locator(f"{MOVE}[value='move {find(match).origin}']").press("Enter")
    expect_table(page, after=match.actions + 1)
    assert len(page.evaluate("buzzes")) == is_on


def test_a_hidden_tab_catches_up_without_animation(visit, server, times):
    times(BOT_DELAY=0)
    page, _, animated = in_motion(visit, server, SNAKES, None)
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    page.locator(ROLL).click()
    expect_table(page, after=4)
    assert animated() == []


def test_the_last_move_is_marked_when_nothing_moves(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=arrival_in)
    move = arrival_in(match)
    page = sit_at(visit, server, match, guest)
    page.locator(f"{MOVE}[value='move {move.origin}']").click()
    expect_table(page, after=match.actions + 1)
    ends = page.locator(".ba-trail circle").evaluate_all(
        "nodes => nodes.map(node => [node.cx.baseVal.value, node.cy.baseVal.value])"
    )
    board = match.setup.presenter.board
    assert ends[0] == pytest.approx(spots_on(board, match.position.pieces)[0][move.piece][:2])
    assert ends[1] == pytest.approx(board.point(0, move.piece, move.target))


def test_a_button_points_out_its_piece_and_a_mark_that_leaves_the_victim_in_view(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=capture_in)
    move = capture_in(match)
    page = sit_at(visit, server, match, guest)
    page.locator(f"{MOVE}[value='move {move.origin}']").hover()
    expect(piece(page, 0, move.piece)).to_have_attribute("data-chosen", "")
    mark = page.locator(".ba-target[data-chosen]")
    expect(mark).to_have_attribute("data-action", f"move {move.origin}")
    expect(mark.locator("circle")).to_have_css("fill", "none")
    page.mouse.move(0, 0)
    expect(page.locator("[data-chosen]")).to_have_count(0)
    page.locator("[data-roll]").press("Tab")
    expect(mark).to_have_attribute("data-action", f"move {by_button(match)[0].origin}")


@pytest.mark.parametrize(
    ("slug", "options", "kind", "words"),
    [
        ("ludo", {}, "pair", "pair on"),
        ("ludo", {"walls": True}, "wall", "wall on"),
        ("parchis", {}, "wall", "blockade on"),
    ],
)
def test_pieces_that_hold_a_square_are_drawn_and_read_as_such(
    visit, server, slug, options, kind, words
):
    def holds(match):
        steps = match.position.pieces[0]
        return awaits_roll(match) and any(steps.count(step) == 2 for step in range(1, 7))

    guest = Guest()
    page = sit_at(visit, server, stage(slug, [guest], until=holds, **options), guest)
    expect(page.locator(".ba-bond[data-holds^='0.']").first).to_have_attribute("data-kind", kind)
    expect(seat(page, 0).locator("[data-position]")).to_contain_text(words)
