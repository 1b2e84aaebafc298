"""The browser's own check of the dice. tests/script/dice has the arithmetic and every verdict."""

import hashlib

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    ROLL,
    button,
    expect_table,
    play_to_the_end,
    sit_at,
    table_url,
)
from tests.support.servers import wait_until
from tests.support.staging import Guest, is_one_roll_from_winning, stage, stored

SNAKES = "snakes-and-ladders"

pytestmark = pytest.mark.usefixtures("times")


def check_dice(page):
    button(page, "Check the dice").click()
    return page.locator("[data-verdict]")


def test_a_player_who_added_a_seed_is_told_verified_even_after_a_reload(visit, server):
    guest = Guest("Ana")
    match = stage(SNAKES, [guest], seats=2, solo=False, start=False)
    page = sit_at(visit, server, match, guest)
    page.get_by_text("Fair dice").click()
    commitment = page.locator("[data-commitment]").inner_text()
    wait_until(lambda: stored(match).seated()[0].seed)
    button(page, "Start the game").click()
    play_to_the_end(page)
    page.reload()

    header = match.header
    locked = f"arcade-dice-v1|commit|{header.public_id}|{header.secret.hex()}"
    assert commitment == hashlib.sha256(locked.encode()).hexdigest()
    expect(check_dice(page)).to_contain_text(f"Verified: {stored(match).actions} rolls")
    expect(check_dice(visit(page.url))).to_contain_text("Consistent")


def test_a_late_player_is_told_consistent_or_what_is_wrong_with_the_proof(visit, server):
    guest, forged = Guest(), {}
    match = stage(SNAKES, [guest], until=is_one_roll_from_winning)
    page = visit("about:blank", guest)
    page.route("**/proof/", lambda route: route.fulfill(json=route.fetch().json() | forged))
    page.goto(table_url(server, match))
    expect_table(page, connection="socket")
    page.locator(ROLL).click()
    expect(check_dice(page)).to_contain_text("Consistent")
    expect(page.locator("[data-faces]").first).to_be_visible()

    rolls = page.request.get(f"{page.url}proof/").json()["rolls"]
    step, seat, face = rolls[6]
    changed = [*rolls[:6], [step, seat, face % 6 + 1]]
    for forgery, sentence in [
        ({"secret": "00" * 32}, "Failed: the revealed secret is not the one"),
        ({"rolls": changed}, "Failed: the roll in step 7 does not follow from the secret"),
        ({"rolls": rolls[:-1]}, "is not the one that you saw"),
    ]:
        forged = forgery
        expect(check_dice(page)).to_contain_text(sentence)
        expect(page.locator("[data-faces]").first).to_be_hidden()
