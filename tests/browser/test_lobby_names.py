"""Typing a name while the room changes around it."""

import pytest
from playwright.sync_api import expect

from tests.support.lobbies import lobby_alone
from tests.support.playing import (
    button,
    holding_next,
    notice,
    post_command,
    seat,
    sit_at,
)
from tests.support.staging import stored

pytestmark = pytest.mark.usefixtures("times")


def test_a_half_typed_name_survives_other_peoples_changes(room):
    _, ana, bo = room
    posts = []
    bo.on("request", lambda request: request.post_data and posts.append(request.post_data))
    name = bo.get_by_label("Your name")
    name.fill("Bors")
    bo.keyboard.press("ArrowLeft")
    ana.get_by_role("radio", name="2").check()
    expect(bo.locator("li[data-seat]")).to_have_count(2)
    bo.keyboard.type("i")
    expect(name).to_have_value("Boris")
    bo.keyboard.press("Enter")
    expect(seat(ana, 1)).to_contain_text("Boris")
    assert not [post for post in posts if "Bors" in post]


def test_typing_goes_on_while_a_name_is_being_saved(visit, server):
    match, ana = lobby_alone(visit, server)
    name = ana.get_by_label("Your name")
    name.fill("Ani")
    with holding_next(ana, "/act/"):
        ana.keyboard.press("Enter")
        ana.keyboard.type("t")
    expect(ana.locator("form[data-busy]")).to_have_count(0)
    assert stored(match).names[match.seats[0]] == "Ani"
    ana.keyboard.type("a")
    expect(name).to_have_value("Anita")
    ana.keyboard.press("Enter")
    expect(seat(ana, 0)).to_contain_text("Anita")


def test_a_name_that_was_sent_follows_the_server_again(visit, server):
    match, ana = lobby_alone(visit, server)
    name = ana.get_by_label("Your name")
    name.fill("Anna ")
    name.press("Enter")
    expect(name).to_have_value("Anna")
    expect(ana.locator("form[data-busy]")).to_have_count(0)
    post_command(ana, do="rename", person=match.seats[0], name="Zoe")
    expect(name).to_have_value("Zoe")


def test_the_next_players_name_can_be_typed_at_once_and_stays_theirs(room):
    _, _, bo = room
    bo.get_by_text("Add a player on this device").click()
    name = bo.get_by_label("Their name")
    name.fill("Kit")
    with holding_next(bo, "/act/"):
        bo.keyboard.press("Enter")
        bo.keyboard.type("Lou")
    expect(seat(bo, 2)).to_contain_text("Kit")
    bo.keyboard.type("ise")
    expect(name).to_have_value("Louise")

    button(bo, "Leave").click()
    expect(bo.get_by_label("Your name (optional)")).not_to_have_value("Louise")


def test_a_newcomers_name_waits_while_the_room_fills_and_starts(visit, server, room):
    match, ana, _ = room
    newcomer = sit_at(visit, server, match)
    name = newcomer.get_by_label("Your name")
    name.fill("Kit")
    name.blur()
    ana.get_by_role("radio", name="2").check()
    expect(button(newcomer, "Ask for a seat")).to_be_visible()
    expect(name).to_have_value("Kit")

    name.press("End")
    name.press("ArrowLeft")
    button(ana, "Start the game").click()
    expect(newcomer.locator(".ba-seat-name")).to_have_count(2)
    newcomer.keyboard.type("rs")
    expect(name).to_have_value("Kirst")


def test_a_name_typed_just_before_start_is_kept(visit, server):
    _, ana = lobby_alone(visit, server)
    ana.get_by_label("Your name").fill("Anita")
    button(ana, "Start the game").click()
    expect(ana.locator(".ba-seat-name").first).to_have_text("Anita")


def test_an_overlong_name_gets_a_clear_message_and_an_empty_one_gives_the_colour(visit, server):
    _, ana = lobby_alone(visit, server)
    for name, shown in [("x" * 41, "Ana"), ("  ", "Red")]:
        ana.get_by_label("Your name").fill(name)
        button(ana, "Save name").click()
        if name.strip():
            expect(notice(ana)).to_contain_text("The limit is 40 characters.")
        expect(ana.locator("form[data-busy]")).to_have_count(0)
        expect(seat(ana, 0).locator("bdi")).to_have_text(shown)
