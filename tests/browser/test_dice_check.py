"""The browser's own check of the dice."""

import hashlib

import pytest
from playwright.sync_api import expect

from tests.support.playing import ROLL, button, play_to_the_end, sit_at
from tests.support.servers import wait_until
from tests.support.staging import Guest, is_one_roll_from_winning, stage, stored

SNAKES = "snakes-and-ladders"
SCRIPTS = "/static/board_arcade/js/dice"


def check_dice(page):
    button(page, "Check the dice").click()
    return page.locator("[data-verdict]")


@pytest.fixture
def finished(visit, server):
    """The page of a player who saw the last roll, but came too late to add a seed."""
    guest = Guest()
    page = sit_at(visit, server, stage(SNAKES, [guest], until=is_one_roll_from_winning), guest)
    page.locator(ROLL).click()
    return page


def change_proof(page, change):
    def answer(route):
        proof = route.fetch().json()
        change(proof)
        route.fulfill(json=proof)

    page.route("**/proof/", answer)


def test_the_published_values_come_out_of_the_browsers_code(visit, server):
    found = visit(server.url).evaluate(
        f"""async (secret) => {{
            const {{ commitmentOf, faceOf }} = await import("{SCRIPTS}/audit.js");
            const seeds = ["00".repeat(16), "", "ff".repeat(16), ""];
            const face = (seat, number) => faceOf(secret, "m1", seeds, seat, number);
            const firstTen = (seat) => Array.from({{ length: 10 }}, (_, n) => face(seat, n));
            return [commitmentOf(secret, "m1"), firstTen(0), firstTen(1), face(0, 137)];
        }}""",
        bytes(range(32)).hex(),
    )
    assert found == [
        "84fc8c345dc64ab90ca3ed14b3545679e8e34561491168ae48851f3aa54c9e01",
        [4, 3, 3, 4, 2, 6, 6, 2, 4, 6],
        [1, 6, 1, 4, 5, 3, 6, 5, 6, 2],
        4,
    ]


def test_the_browsers_sha256_agrees_with_pythons_across_block_boundaries(visit, server):
    found = visit(server.url).evaluate(
        f"""async () => {{
            const {{ sha256 }} = await import("{SCRIPTS}/sha256.js");
            const counting = (length) => Uint8Array.from({{ length }}, (_, i) => i);
            return Array.from({{ length: 256 }}, (_, length) => [...sha256(counting(length))]);
        }}"""
    )
    assert found == [list(hashlib.sha256(bytes(range(n))).digest()) for n in range(256)]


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


def test_a_player_whose_seed_came_too_late_is_told_consistent(finished):
    expect(check_dice(finished)).to_contain_text("Consistent")


def test_a_changed_secret_fails(finished):
    change_proof(finished, lambda proof: proof.update(secret="00" * 32))
    expect(check_dice(finished)).to_contain_text("Failed: the revealed secret is not the one")
    expect(finished.locator("[data-faces]").first).to_be_hidden()


def test_a_changed_roll_fails_and_is_named(finished):
    def change(proof):
        proof["rolls"][6][2] = proof["rolls"][6][2] % 6 + 1

    change_proof(finished, change)
    expect(check_dice(finished)).to_contain_text("Failed: the roll in step 7 does not follow")


def test_a_changed_seed_fails(finished):
    change_proof(finished, lambda proof: proof.update(seeds=["ab" * 16, "", "", ""]))
    expect(check_dice(finished)).to_contain_text("does not follow from the secret")


def test_a_proof_without_a_roll_that_the_player_saw_fails(finished):
    change_proof(finished, lambda proof: proof["rolls"].pop())
    expect(check_dice(finished)).to_contain_text("is not the one that you saw")
