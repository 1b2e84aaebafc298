import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import ROLL, play_to_the_end, table_in


@pytest.mark.parametrize("title", ["Snakes and Ladders", "Ludo", "Parchís"])
def test_a_guest_plays_from_the_catalog_to_a_winner(visit, server, title):
    page = visit(server.url)
    pushes = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: pushes.append(text))
    )

    page.get_by_role("article", name=title).get_by_role("button", name="Play now").click()
    expect(page.locator(".ba-seat")).to_have_count(4)
    page.locator(ROLL).click()
    expect(table_in(page)).to_have_attribute("data-connection", "socket")

    assert re.fullmatch(r"You win!|\w+ wins!", play_to_the_end(page))
    assert '"stage":"over"' in "".join(pushes[-3:])
    expect(page.locator("[data-roll]")).to_have_attribute("aria-disabled", "true")

    page.get_by_role("button", name="Check the dice").click()
    expect(page.locator("[data-verdict]")).to_contain_text("Verified")
