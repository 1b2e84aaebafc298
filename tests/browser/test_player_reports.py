"""Faults that players met in other games of this kind, one test for each."""

import math
from collections import Counter
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from board_arcade.matches.state import Stage, TableSettings
from board_arcade.snakes.rules import LAYOUT
from board_arcade.storage import store
from tests.support.browser_fixtures import DESKTOP, PHONE
from tests.support.playing import (
    MOVE,
    RESULT,
    ROLL,
    button,
    centre,
    expect_table,
    film,
    log_lines,
    notice,
    piece,
    piece_places,
    post_command,
    seat,
    sit_at,
    status,
    table_url,
)
from tests.support.servers import arcade_server, wait_until
from tests.support.staging import (
    Guest,
    after_next_roll,
    awaits_choice,
    awaits_roll,
    is_over,
    next_face,
    stage,
    stored,
)

SNAKES = "snakes-and-ladders"
LUDO_HOME = 56

two_widths = pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])

# The square under a point of an element, going by where the browser has put both.
SQUARE_UNDER = """(node, { x, y }) => {
    const point = new DOMPoint(x, y).matrixTransform(node.getScreenCTM());
    const squares = [...document.querySelectorAll("[data-square]")];
    const within = (square) => point.matrixTransform(square.getScreenCTM().inverse());
    return Number(squares.find((each) => each.isPointInFill(within(each)))?.dataset.square ?? -1);
}"""


def entries(match, kind):
    return [entry for entry in store.entries_after(match.header.id, 0) if entry.kind == kind]


def test_a_roll_too_big_for_the_only_piece_passes_the_turn_and_says_why(visit, server):
    def overshoots(match):
        out = [step for step in match.position.pieces[0] if 0 <= step < LUDO_HOME]
        return awaits_roll(match) and len(out) == 1 and LUDO_HOME - out[0] < next_face(match) < 6

    guests = [Guest("Ana"), Guest("Bo")]
    match = stage("ludo", guests, until=overshoots)
    ana, bo = (sit_at(visit, server, match, guest) for guest in guests)
    ana.locator(ROLL).click()
    expect(log_lines(ana).first).to_contain_text("No move: home needs an exact roll.")
    expect(status(ana)).to_have_text("It is Bo's turn.")
    expect(bo.locator(ROLL)).to_be_visible()


def test_a_double_tap_or_a_second_roll_while_a_move_waits_is_one_roll(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=lambda m: awaits_roll(m) and after_next_roll(m).moves[1:])
    page = sit_at(visit, server, match, guest)
    page.locator(ROLL).evaluate("roll => { roll.click(); roll.click(); }")
    expect(page.locator(MOVE).first).to_be_visible()
    page.locator("[data-die]").click(force=True)
    expect(notice(page)).to_be_empty()
    assert post_command(page, do="roll", after=match.actions) == "stale"
    assert post_command(page, do="roll", after=match.actions + 1) == "move_expected"
    assert stored(match).actions == match.actions + 1


def test_a_roll_in_a_room_that_has_not_started_is_refused(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], solo=False, start=False)
    page = sit_at(visit, server, match, guest)
    expect(button(page, "Roll the dice")).to_have_count(0)
    assert post_command(page, do="roll", after=0) == "not_started"
    assert (stored(match).stage, stored(match).actions) == (Stage.LOBBY, 0)


def test_a_reload_in_mid_match_keeps_the_seat_and_the_board(visit, server):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage(
        "ludo",
        guests,
        until=lambda m: m.actions > 100 and awaits_roll(m, 1) and after_next_roll(m).moves[1:],
    )
    # Bo comes first, or a slow page would hand his turn to a bot.
    bo, ana = (sit_at(visit, server, match, guest) for guest in reversed(guests))
    bo.locator(ROLL).click()
    expect_table(ana, after=match.actions + 1)
    bo.reload()
    expect_table(bo, after=match.actions + 1)
    expect(seat(bo, 1)).to_contain_text("you")
    expect(status(bo)).to_have_text("Your turn. Choose a piece.")
    assert piece_places(bo) == piece_places(ana)
    assert log_lines(bo).all_inner_texts() == log_lines(ana).all_inner_texts()


def test_your_own_invite_link_leads_to_your_own_seat(visit, server):
    page = visit(server.url)
    button(page.get_by_role("article", name="Ludo"), "Play with friends").click()
    tab = page.context.new_page()
    tab.goto(page.get_by_label("Invite link").input_value())
    expect(seat(tab, 0)).to_contain_text("you")
    expect(button(tab, "Join")).to_have_count(0)
    post_command(tab, do="join")
    tab.reload()
    expect(tab.locator("li[data-open]")).to_have_count(3)


@pytest.mark.parametrize("starts", ["while away", "afterwards"])
def test_the_board_appears_after_a_connection_lost_in_the_lobby(visit, server, starts):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage("ludo", guests, start=False)
    ana, bo = (sit_at(visit, server, match, guest) for guest in guests)
    bo.context.set_offline(True)
    expect_table(bo, connection="offline")
    if starts == "afterwards":
        bo.context.set_offline(False)
        expect_table(bo, connection="socket")
    button(ana, "Start the game").click()
    expect(ana.locator(ROLL)).to_be_visible()
    bo.context.set_offline(False)
    expect(status(bo)).to_have_text("It is Ana's turn.")
    expect(bo.locator(".ba-stage [data-board]")).to_be_visible()


def test_doing_nothing_shows_a_clock_and_then_a_bot_moves(visit, server, times):
    times(BOT_DELAY=0.8)
    guests = [Guest("Ana"), Guest("Bo")]
    # Far shorter than any clock that a lobby offers.
    match = stage(SNAKES, guests, seats=2, start=False, table_settings=TableSettings(clock=1))
    ana, _ = (sit_at(visit, server, match, guest) for guest in guests)
    screens = film(ana)
    button(ana, "Start the game").click()
    expect(button(ana, "Take my seat back")).to_be_visible()
    assert any(screen["clock"] and screen["can_roll"] for screen in screens())
    assert stored(match).tallies[0].rolls >= 2

    with ana.expect_response("**/act/"):
        button(ana, "Take my seat back").click()
    assert entries(match, "back")[-1].data["person"] == match.seats[0]


def test_a_bot_moves_after_a_restart_on_its_turn(visit):
    guest = Guest()
    with arcade_server(bot_delay=60) as server:
        page = sit_at(visit, server, stage(SNAKES, [guest]), guest)
        page.locator(ROLL).click()
        expect(status(page)).to_have_text("It is A's turn.")
        server.kill()
        expect_table(page, connection="offline", after=1)
        server.env["ARCADE_BOT_DELAY"] = "0"
        server.start()
        expect_table(page, after=4)
        expect(page.locator(ROLL)).to_be_visible()
        expect(notice(page)).to_be_empty()


@pytest.mark.parametrize("how", ["for good", "by closing the page"])
def test_a_watcher_is_told_when_everyone_has_left_and_shown_the_way_out(visit, server, times, how):
    guest = Guest("Ana")
    match = stage("ludo", [guest], solo=False)
    ana, watcher = sit_at(visit, server, match, guest), sit_at(visit, server, match)
    if how == "for good":
        button(ana, "Leave").click()
        button(ana, "Leave for good").click()
    else:
        times(GRACE=0)
        ana.close()
    expect(watcher.locator(RESULT)).to_contain_text("Everyone has left")
    watcher.get_by_role("link", name="All games").click()
    expect(watcher.get_by_role("heading", name="Pick a game")).to_be_visible()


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
    later = store.entries_after(match.header.id, match.version)
    assert next(entry for entry in later if entry.kind == "move").data["from"] == move.origin


@two_widths
@pytest.mark.parametrize("slug", ["ludo", "parchis"])
def test_the_drawn_stars_are_the_safe_squares_of_the_rules(visit, server, slug, viewport):
    match = stage(slug, [Guest()])
    page = visit(table_url(server, match), viewport=viewport)
    safe = sorted(match.setup.rules.track.safe_squares)
    symbols = page.locator(".ba-cross-star, .ba-cross-emblem").all()
    assert sorted(each.evaluate(SQUARE_UNDER, {"x": 0, "y": 0}) for each in symbols) == safe
    marked = page.locator("[data-safe]").all()
    assert sorted(int(each.get_attribute("data-square")) for each in marked) == safe


def squares_at_the_ends(path):
    """The squares under the two points of an outline that lie farthest apart."""
    points = path.evaluate(
        """path => Array.from({ length: 201 }, (_, i) => {
            const { x, y } = path.getPointAtLength(path.getTotalLength() * i / 200);
            return [x, y];
        })"""
    )
    ends = max(combinations(points, 2), key=lambda pair: math.dist(*pair))
    return sorted(path.evaluate(SQUARE_UNDER, {"x": x, "y": y}) for x, y in ends)


@two_widths
def test_the_drawn_snakes_and_ladders_join_the_squares_of_the_rules(visit, server, viewport):
    page = visit(f"{server.url}/games/{SNAKES}/", viewport=viewport)
    rails = page.locator("[data-ladder] .ba-ladder-rail").all()
    assert dict(map(squares_at_the_ends, rails)) == LAYOUT.ladders
    drawn = {}
    for snake in page.locator("[data-snake]").all():
        head = snake.locator("[data-head]").evaluate(SQUARE_UNDER, {"x": 0, "y": 0})
        drawn[head] = squares_at_the_ends(snake.locator("[data-body]"))[0]
    assert drawn == LAYOUT.snakes


@pytest.mark.parametrize("slug", [SNAKES, "ludo", "parchis"])
def test_every_seat_can_be_told_apart_without_colour(visit, server, slug):
    page = visit(table_url(server, stage(slug, [Guest()])), viewport=DESKTOP)
    # One grey for all, since two colours may be equally dark, and one place on a bare board.
    page.locator(".ba-token").evaluate_all(
        """tokens => tokens.forEach(({ style }) => {
            style.setProperty("--ba-side", "#999");
            style.setProperty("--ba-on-side", "#000");
        })"""
    )
    board = page.locator("[data-board]")
    pictures = []
    for number in range(4):
        piece(page, number, 0).evaluate(
            """piece => {
                const board = piece.ownerSVGElement;
                for (const node of board.querySelectorAll("*")) node.style.visibility = "hidden";
                for (const node of piece.querySelectorAll("*")) node.style.visibility = "visible";
                // As a style, because each push sets the attribute anew.
                piece.style.transform = "translate(300px, 300px)";
            }"""
        )
        pictures.append(Image.open(BytesIO(board.screenshot())).convert("L"))
    for one, other in combinations(pictures, 2):
        assert sum(ImageChops.difference(one, other).histogram()[64:]) > 40


def test_every_roll_can_be_recomputed_after_a_long_wait_for_a_six(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], quick=True, until=is_over)
    page = visit(table_url(server, match), guest)
    button(page, "Check the dice").click()
    rolls = sum(tally.rolls for tally in match.tallies)
    expect(page.locator("[data-verdict]")).to_contain_text(f"{rolls} rolls came from")

    states = {state.actions: state for state in store.history(match.header.code) if state.actions}
    faces = Counter((state.recent[-1].seat, state.recent[-1].face) for state in states.values())
    wanted = [str(faces[seat, face]) for seat in range(4) for face in range(1, 7)]
    expect(page.locator("[data-faces] td")).to_have_text(wanted)
