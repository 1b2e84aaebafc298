"""Whoever has a seat sees the board when their match starts, wherever they had scrolled to."""

import pytest
from playwright.sync_api import expect

from tests.support.framed_pages import game_in
from tests.support.playing import act_as, button, expect_table, seat, settle, sit_at
from tests.support.scrolling import expect_board_in_view, note_scrolls, scroll_down
from tests.support.staging import Guest, is_over, stage, stored


@pytest.fixture
def guests():
    return Guest("Ana"), Guest("Bo")


@pytest.mark.parametrize(
    ("motion", "behavior"), [("reduce", "instant"), ("no-preference", "smooth")]
)
def test_the_start_brings_the_board_to_a_player_alone(visit, server, guests, motion, behavior):
    match = stage("ludo", guests, start=False)
    bo = sit_at(visit, server, match, guests[1], reduced_motion=motion)
    spectator = sit_at(visit, server, match)
    players_scrolls, spectators_scrolls = (note_scrolls(scroll_down(x)) for x in (bo, spectator))
    act_as(guests[0], server, match.header.code, do="start")
    expect_board_in_view(bo)
    expect(spectator.locator("[data-roll]")).to_be_attached()
    assert (players_scrolls(), spectators_scrolls()) == ([behavior], [])


def test_a_board_that_is_in_view_stays_where_it_is(visit, server, guests):
    match = stage("ludo", guests, start=False)
    bo = sit_at(visit, server, match, guests[1])
    scrolls = note_scrolls(bo)
    act_as(guests[0], server, match.header.code, do="start")
    expect_board_in_view(bo)
    assert scrolls() == []


def test_a_rematch_brings_the_board_back(visit, server, guests):
    match = stage("snakes-and-ladders", guests, seats=2, until=is_over)
    bo = sit_at(visit, server, match, guests[1])
    button(bo, "Rematch").click()
    expect(button(bo, "Cancel")).to_be_visible()
    scroll_down(bo)
    act_as(guests[0], server, match.header.code, do="rematch")
    expect_board_in_view(bo)


def test_a_watcher_who_is_given_a_seat_sees_the_board(visit, server, guests):
    match = stage("ludo", guests[:1], solo=False, seats=2)
    act_as(guests[1], server, match.header.code, do="join")
    bo = scroll_down(sit_at(visit, server, match, guests[1]))
    [watcher] = stored(match).watchers()
    act_as(guests[0], server, match.header.code, do="give_seat", person=watcher.number, seat=1)
    expect_board_in_view(bo)


def test_in_a_frame_the_start_scrolls_the_page_and_a_reload_does_not(
    visit, server, publish, guests
):
    match = stage("ludo", guests[:1], solo=False, start=False)
    page = visit(f"{publish('ludo')}#arcade=ludo:{match.header.code}")
    frame = game_in(page)
    button(frame, "Join").click()
    expect(seat(frame, 1)).to_contain_text("you")
    settle(frame, match)
    scroll_down(page)
    act_as(guests[0], server, match.header.code, do="start")
    expect_board_in_view(frame)

    page.add_init_script(
        "addEventListener('message', ({ data }) => (window.told ??= []).push(data.type))"
    )
    page.reload()
    expect_table(frame := game_in(page), connection="socket")
    # Messages arrive in order, so this one comes after any request to scroll.
    frame.locator("body").evaluate("() => parent.postMessage({ type: 'last' }, '*')")
    page.wait_for_function("told.includes('last')")
    assert "show" not in page.evaluate("told")


def test_a_public_table_that_a_frame_fills_shows_its_board(visit, publish):
    url = publish("four-in-a-row")
    first, second = (visit(url) for _ in range(2))
    button(game_in(first), "Play with anyone").click()
    expect_table(game_in(first), stage="lobby", connection="socket")
    scroll_down(first)
    anyone = button(game_in(second), "Play with anyone")
    expect_table(game_in(second), after=0)
    scroll_down(second)
    anyone.evaluate("button => button.click()")
    for page in (first, second):
        expect_table(game_in(page), stage="playing", connection="socket")
        expect_board_in_view(game_in(page))
