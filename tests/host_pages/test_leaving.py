"""A round of Snakes and Ladders in a host's page, as the visitor leaves it and comes back."""

from playwright.sync_api import expect

from tests.support.playing import (
    RESULT,
    button,
    expect_table,
    play_to_the_end,
    start_a_guarded_round,
)

MOUNT = "slot.innerHTML = document.getElementById('snakes-and-ladders').innerHTML"


def test_a_tags_button_asks_first_and_back_from_the_replay_shows_the_result(visit, server):
    page = visit(f"{server.url}/fresh/app/?players=2")
    page.evaluate(MOUNT)
    start_a_guarded_round(page, seats=2)
    button(page, "Play with friends").click()
    button(page, "Keep playing").click()

    result = play_to_the_end(page)
    page.get_by_role("link", name="Replay").click()
    expect(button(page, "Next")).to_be_visible()
    page.go_back()
    page.evaluate(MOUNT)
    expect_table(page, stage="over")
    expect(page.locator(f"{RESULT} h2")).to_have_text(result)
