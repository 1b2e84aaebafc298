"""A room before its game starts."""

import pytest
from playwright.sync_api import expect

from tests.support.lobbies import lobby_alone
from tests.support.playing import (
    ROLL,
    button,
    expect_notice,
    expect_table,
    holding_next,
    log_lines,
    note_notices,
    seat,
    settle,
    status,
    table_url,
)
from tests.support.servers import wait_until
from tests.support.staging import (
    stored,
)


def test_a_friend_joins_by_the_copied_link_and_another_by_the_code(visit, server):
    ana = visit(server.url, permissions=["clipboard-read", "clipboard-write"], cold=True)
    button(ana.get_by_role("article", name="Parchís"), "Play with friends").click()
    expect_table(ana, connection="socket")
    notices = note_notices(ana)
    button(ana, "Copy").click()
    assert wait_until(notices) == ["Link copied."]
    ana.get_by_label("Turn clock").select_option("0")

    bo = visit(ana.evaluate("navigator.clipboard.readText()"))
    bo.get_by_label("Your name").fill("Bo")
    expect(bo.get_by_label("Turn clock")).to_have_value("0")
    button(bo, "Join").click()
    expect(seat(ana, 1)).to_contain_text("Bo")

    third = visit(server.url)
    third.get_by_label("The code of a room or a seat").fill(
        ana.locator(".ba-code").inner_text().lower()
    )
    button(third, "Go to the table").click()
    button(third, "Join").click()
    expect(seat(third, 2)).to_contain_text("you")
    expect(bo.locator("li[data-open]")).to_have_count(1)

    expect(ana.locator("li[data-open]")).to_have_count(1)
    button(ana, "Start the game").click()
    for page in (ana, bo, third):
        expect(page.locator(".ba-seat-name")).to_have_text(["Yellow", "Bo", "Red", "Dash"])
        expect(seat(page, 3)).to_contain_text("bot")
    expect(status(bo)).to_have_text("It is Yellow's turn.")


def test_share_hands_the_link_to_the_phone(visit, server):
    match, ana = lobby_alone(visit, server)
    ana.add_init_script("navigator.share = async (data) => { window.shared = data.url; }")
    ana.reload()
    button(ana, "Share").click()
    assert ana.evaluate("shared") == table_url(server, match)


def test_everyone_sees_seats_and_options_change(room):
    match, ana, bo = room
    expect(bo.get_by_label("Teams")).to_be_disabled()
    expect(button(bo, "Start the game")).to_have_count(0)

    ana.get_by_label("Teams").check()
    expect(bo.get_by_label("Teams")).to_be_checked()
    seat(bo, 2).get_by_role("button", name="Sit here").click()
    expect(seat(ana, 2)).to_contain_text("Bo")
    expect(seat(ana, 2)).to_contain_text("Team 1")

    seat(ana, 1).get_by_role("button", name="Add bot").click()
    expect(seat(bo, 1)).to_contain_text("bot")
    seat(ana, 1).get_by_role("button", name="Remove bot").click()
    expect(seat(bo, 1)).to_contain_text("Empty seat")

    ana.get_by_label("Turn clock").select_option("300")
    expect(bo.get_by_label("Turn clock")).to_have_value("300")
    settle(ana, match)
    ana.get_by_role("radio", name="Parchís").check()
    expect(ana.get_by_role("heading", level=1)).to_have_text("Parchís")
    expect(bo.get_by_role("heading", name="A room for Parchís")).to_be_visible()
    expect(bo.locator(".ba-parchis")).to_be_visible()
    expect(bo).to_have_title("Parchís · Board Arcade")


def test_options_ticked_faster_than_the_network_all_stick(visit, server):
    match, ana = lobby_alone(visit, server)
    with holding_next(ana, "/act/"):
        for label in ("Quick game", "Walls", "Teams"):
            ana.get_by_label(label).check()

    wanted = {"board": "ludo", "quick": True, "walls": True, "teams": True}
    expect(seat(ana, 0)).to_contain_text("Team 1")
    expect(ana.locator("form[data-busy]")).to_have_count(0)
    assert stored(match).setup.options == match.header.game.complete(wanted)
    expect(ana.locator("input[type=checkbox]:checked")).to_have_count(3)


@pytest.mark.parametrize(
    ("first", "then", "reason"),
    [
        ("Teams", "3", "Teams need four or six players."),
        ("Walls", "Parchís", "has no walls option"),
    ],
)
def test_impossible_options_are_refused_with_the_reason(visit, server, first, then, reason):
    match, ana = lobby_alone(visit, server)
    ana.get_by_label(first).check()
    wait_until(lambda: stored(match).setup.options[first.lower()])
    settle(ana, match)
    with expect_notice(ana, reason):
        ana.get_by_role("radio", name=then).click()
    expect(ana.get_by_role("radio", name=then)).not_to_be_checked()
    expect(ana.get_by_label(first)).to_be_checked()


def test_a_room_is_on_the_games_page_only_while_listed(visit, server):
    match, ana = lobby_alone(visit, server)
    stranger = visit(f"{server.url}/games/ludo/")
    link = stranger.locator(f"a[href*='{match.header.code}']")
    expect(link).to_have_count(0)
    ana.get_by_label("List this room").check()
    wait_until(lambda: stored(match).settings.listed)
    stranger.reload()
    expect(link).to_contain_text("3 free seats")


def test_the_opener_removes_a_player_who_is_told_so(room):
    _, ana, bo = room
    seat(ana, 1).get_by_role("button", name="Remove").click()
    expect(seat(bo, 1)).to_contain_text("Empty seat")
    expect(button(bo, "Leave")).to_have_count(0)
    expect(bo.get_by_text("removed you")).to_be_visible()


def test_the_role_passes_on_when_the_opener_leaves(room):
    _, ana, bo = room
    button(ana, "Leave").click()
    expect(button(bo, "Start the game")).to_be_visible()
    expect(button(ana, "Join")).to_be_visible()


def test_players_share_one_device_and_are_called_by_name(visit, server):
    match, page = lobby_alone(visit, server, "snakes-and-ladders")
    page.get_by_text("Add a player on this device").click()
    page.get_by_label("Their name").fill("Kit")
    page.keyboard.press("Enter")
    expect(seat(page, 1)).to_contain_text("Kit")
    expect(page.get_by_label("Their name")).to_be_empty()
    settle(page, match)
    button(page, "Start the game").click()
    for name in ("Ana", "Kit"):
        expect(status(page)).to_have_text(f"{name}: Your turn. Roll the dice.")
        page.locator(ROLL).click()
    expect_table(page, after=4)
    expect(log_lines(page).nth(2)).to_contain_text("Kit rolled")


@pytest.mark.parametrize("starts", ["while away", "afterwards"])
def test_the_board_appears_after_a_connection_lost_in_the_lobby(room, starts):
    _, ana, bo = room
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
