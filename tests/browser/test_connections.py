"""Phones that lock, reload and lose signal, and hosts without sockets."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    MOVE,
    RESULT,
    ROLL,
    button,
    expect_table,
    keep_tapping,
    notice,
    refuse_sockets,
    seat,
    sit_at,
    status,
    table_url,
)
from tests.support.staging import Guest, after_next_roll, awaits_choice, awaits_roll, stage, stored

SNAKES = "snakes-and-ladders"

pytestmark = pytest.mark.usefixtures("times")


def has_a_winning_move(match, position):
    rules = match.setup.rules
    return any(rules.play_move(position, move)[0].winners for move in position.moves)


def wins_with_a_forced_move(match):
    if not awaits_roll(match):
        return False
    position = after_next_roll(match)
    return len(position.moves) == 1 and has_a_winning_move(match, position)


def can_choose_to_win(match):
    return awaits_choice(match) and has_a_winning_move(match, match.position)


def test_a_bot_can_be_asked_to_play_for_someone_away_until_they_return(visit, server, times):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage("ludo", guests, teams=True, quick=True, until=lambda m: awaits_roll(m, 1))
    ana, bo = (sit_at(visit, server, match, guest) for guest in guests)
    expect(status(ana)).to_have_text("It is Bo's turn.")

    times(GRACE=0, HAND_OVER=1)
    bo.goto("about:blank")
    expect(seat(ana, 1)).to_contain_text("away")
    expect(ana.get_by_role("timer")).to_have_text("Bo is away, and the turn waits.")
    assert stored(match).actions == match.actions
    ana.set_viewport_size({"width": 360, "height": 640})
    expect(offer := ana.get_by_role("button", name="Let a bot play")).to_be_in_viewport(ratio=1)
    offer.click()
    expect(status(ana)).to_contain_text("Your turn.")
    assert stored(match).tallies[1].dice > match.tallies[1].dice

    bo.goto(table_url(server, match))
    expect(seat(bo, 1)).to_contain_text("you")
    expect(bo.locator("p.ba-note")).to_have_text("A bot played for you. The log marks its moves.")
    expect(seat(ana, 1)).not_to_contain_text("away")
    keep_tapping(ana)
    expect(bo.locator(ROLL)).to_be_visible()


def test_both_screens_name_the_winning_team(visit, server):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage("ludo", guests, teams=True, quick=True, until=wins_with_a_forced_move)
    ana, bo = (sit_at(visit, server, match, guest) for guest in guests)
    ana.locator(ROLL).click()
    expect(ana.locator(f"{RESULT} h2")).to_have_text("Your team wins!")
    expect(bo.locator(f"{RESULT} h2")).to_have_text("Your team came 2nd.")
    for page in (ana, bo):
        expect(page.locator("[data-status]")).to_have_text("Ana and Cog win!")
    expect(bo.get_by_role("columnheader")).to_have_text(["Player", "Rolls", "Sixes", "Captures"])


def test_two_tabs_are_one_seat(visit, server):
    guest = Guest("Ana")
    match = stage(SNAKES, [guest], solo=False)
    first = sit_at(visit, server, match, guest)
    second = first.context.new_page()
    second.emulate_media(reduced_motion="reduce")
    second.goto(first.url)
    first.locator(ROLL).click()
    expect_table(second, after=4)
    first.close()
    second.locator(ROLL).click()
    expect_table(second, after=8)


def test_the_page_says_when_it_is_offline_and_reconnects_by_itself(visit, server):
    guest = Guest()
    page = sit_at(visit, server, stage(SNAKES, [guest]), guest)
    page.context.set_offline(True)
    expect(notice(page)).to_have_text("You are offline. Trying to reconnect…")
    page.locator(ROLL).click()
    expect(notice(page)).to_contain_text("Your move will be sent")

    page.context.set_offline(False)
    expect_table(page, connection="socket")
    expect(notice(page)).to_be_empty()
    expect_table(page, after=4)


def test_with_sockets_refused_a_room_starts_and_plays_by_polling(visit, server):
    guest = Guest("Ana")
    match = stage(SNAKES, [guest], solo=False, start=False)
    ana, bo = visit("about:blank", guest), visit("about:blank")
    for page in (ana, bo):
        refuse_sockets(page)
        page.goto(table_url(server, match))
    button(bo, "Join").click()
    expect(ana.locator("li[data-open]")).to_have_count(2)
    button(ana, "Start the game").click()
    for page in (ana, bo):
        page.locator(ROLL).click()
    for page in (ana, bo):
        expect_table(page, after=4, connection="polling")
        expect(notice(page)).to_be_empty()


def test_with_sockets_refused_a_game_reaches_its_end(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], seats=2, quick=True, until=can_choose_to_win)
    page = visit("about:blank", guest)
    refuse_sockets(page)
    page.goto(table_url(server, match))
    expect_table(page, connection="polling")
    page.locator(
        f"{MOVE}[value='move {max(move.origin for move in match.position.moves)}']"
    ).click()
    expect(page.locator(f"{RESULT} h2")).to_have_text("You win!")
    expect_table(page, stage="over", connection="polling")
