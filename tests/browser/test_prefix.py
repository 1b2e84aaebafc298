"""The ready-made site under a prefix, which is also the name of one of its own routes."""

from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.support.live_fixtures import checked
from tests.support.playing import ROLL, button, expect_table, log_lines
from tests.support.servers import arcade_server
from tests.support.sockets import request


@pytest.fixture
def mounted():
    server = arcade_server(DJANGO_SETTINGS_MODULE="tests.support.site.settings")
    server.env["ARCADE_PUBLIC_URL"] = f"{server.url}/games"
    user = User.objects.create_superuser("mounted", password="mounted")
    yield from checked(server)
    user.delete()


def test_nothing_leaves_the_prefix(visit, mounted):
    assert [request(mounted, path).status for path in ("/health/", "/games/health/")] == [200, 200]
    page, answers = visit(f"{mounted.url}/games", cold=True), []
    page.context.on("response", lambda answer: answers.append(answer))
    page.goto(f"{mounted.url}/games/example/")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("mounted")
    page.get_by_label("Password").fill("mounted")
    button(page, "Sign in").click()
    expect(page).to_have_url(f"{mounted.url}/games/example/")
    for game in (page, page.frame_locator("iframe")):
        game.locator(ROLL).click()
        expect_table(game, connection="socket")
        expect(log_lines(game).first).to_be_attached()

    links = []
    for path in ("", "games/ludo/", "admin/", "standalone/snakes-and-ladders/"):
        page.goto(f"{mounted.url}/games/{path}")
        links += page.evaluate("[...document.links].map(link => link.href)")
    expect(page.get_by_text("Saved on this device")).to_be_visible()
    assert [each.url for each in answers if each.status >= 400] == []
    asked = {urlsplit(url).path for url in (*links, *(each.url for each in answers))}
    assert [path for path in asked if path.split("/")[1] != "games"] == []
