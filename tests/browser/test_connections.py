"""Phones that lock, reload and lose signal, and hosts without sockets."""

import re

from playwright.sync_api import expect

from tests.support.playing import (
    RESULT,
    ROLL,
    button,
    expect_table,
    keep_tapping,
    losing_next,
    notice,
    play_to_the_end,
    refuse_sockets,
    seat,
    sit_at,
    status,
    stop_tapping,
    table_url,
)
from tests.support.servers import wait_until
from tests.support.staging import Guest, awaits_roll, stage, stored

SNAKES = "snakes-and-ladders"


def test_a_teams_game_goes_through_a_disconnect_a_takeover_and_a_return(visit, server):
    guests = [Guest("Ana"), Guest("Bo")]
    # Two pieces home are needed from each partner, so nobody can win while Bo is away.
    match = stage(
        "ludo",
        guests,
        teams=True,
        quick=True,
        until=lambda m: (
            m.actions > 200 and awaits_roll(m, 1) and max(map(max, m.position.pieces)) < 56
        ),
    )
    # Bo comes first, or a slow page would hand his turn to a bot.
    bo, ana = (sit_at(visit, server, match, guest) for guest in reversed(guests))
    expect(status(ana)).to_have_text("It is Bo's turn.")

    bo.goto("about:blank")
    expect(seat(ana, 1)).to_contain_text("away")
    expect(status(ana)).to_contain_text("Your turn.")
    assert stored(match).tallies[1].rolls > match.tallies[1].rolls

    bo.goto(table_url(server, match))
    expect(seat(bo, 1)).to_contain_text("you")
    expect(seat(ana, 1)).not_to_contain_text("away")
    keep_tapping(ana)
    expect(bo.locator(ROLL)).to_be_visible()
    stop_tapping(ana)

    result = play_to_the_end(ana, bo)
    assert result in ("Ana and Yellow win!", "Bo and Blue win!")
    expect(bo.locator(f"{RESULT} h2")).to_have_text(result)
    expect(bo.get_by_role("columnheader")).to_have_text(["Player", "Rolls", "Sixes", "Captures"])


def test_two_tabs_are_one_seat(visit, server):
    guest = Guest("Ana")
    match = stage(SNAKES, [guest], solo=False)
    first = sit_at(visit, server, match, guest)
    second = first.context.new_page()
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
    # A tap that went nowhere must not leave the button dead.
    expect(page.locator(ROLL)).to_be_visible()

    page.context.set_offline(False)
    expect_table(page, connection="socket")
    expect(notice(page)).to_be_empty()
    page.locator(ROLL).click()
    expect_table(page, after=4)


def test_the_board_appears_even_if_the_first_request_for_it_is_lost(visit, server):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage("ludo", guests, start=False)
    ana, bo = (sit_at(visit, server, match, guest) for guest in guests)
    wait_until(lambda: all(person.seed for person in stored(match).seated()))
    with losing_next(bo, "/part/"):
        button(ana, "Start the game").click()
    expect(status(bo)).to_have_text("It is Ana's turn.")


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
    match = stage("ludo", [guest], seats=2, quick=True, until=is_nearly_won)
    page = visit("about:blank", guest)
    refuse_sockets(page)
    page.goto(table_url(server, match))
    assert re.fullmatch(r"You win!|Yellow wins!", play_to_the_end(page))
    expect_table(page, connection="polling")


def is_nearly_won(match):
    return awaits_roll(match) and sorted(match.position.pieces[0])[-2] > 50


def test_the_screen_is_kept_awake_during_play(visit, server):
    guest = Guest()
    page = visit("about:blank", guest)
    page.add_init_script(
        """window.locks = 0;
        WakeLock.prototype.request = async () => (locks++, { release: () => locks-- });"""
    )
    page.goto(table_url(server, stage("ludo", [guest], seats=2, quick=True, until=is_nearly_won)))
    expect_table(page, connection="socket")
    assert page.evaluate("locks") == 1
    play_to_the_end(page)
    assert page.evaluate("locks") == 0
