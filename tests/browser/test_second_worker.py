"""What takes a second server: its start, its admin and its restart."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from board_arcade.models import Table
from tests.support.cataloguing import MATCHES
from tests.support.playing import (
    RESULT,
    ROLL,
    button,
    expect_table,
    notice,
    seat,
    sit_at,
    status,
)
from tests.support.servers import arcade_server, wait_until
from tests.support.staging import Guest, stage

SNAKES = "snakes-and-ladders"

pytestmark = pytest.mark.xdist_group("second worker")


@pytest.fixture(scope="module")
def stale_lobby():
    lobby = stage("ludo", [Guest(), Guest()], start=False)
    stale = Table.objects.filter(pk=lobby.header.id)
    stale.update(opened_at=timezone.now() - timedelta(8))
    stale.get().log.update(at=0)
    return stale


@pytest.fixture(scope="module")
def worker(stale_lobby):
    """Starts when the lobby is already stale. Its bots take minutes over a turn."""
    with arcade_server(bot_delay=60) as worker:
        yield worker
        assert "Traceback" not in worker.output(), worker.output()


def test_the_site_tidies_by_itself(worker, stale_lobby):
    assert wait_until(lambda: not stale_lobby.exists())


def test_an_admin_on_another_worker_blanks_a_name_and_ends_the_table(
    visit, server, worker, sign_in
):
    ana = Guest("Ana")
    match = stage("ludo", [ana, Guest("Rudeword")])
    player = sit_at(visit, server, match, ana)
    expect(seat(player, 1)).to_contain_text("Rudeword")

    address = f"{worker.url}{MATCHES}{match.header.id}/change/"
    admin = sign_in(address, "view_table", "moderate_table")
    button(admin.get_by_role("row", name="Rudeword"), "Blank this name").click()
    button(admin, "End this table").click()
    button(admin, "Yes, end them").click()
    expect(admin.get_by_text(match.header.secret.hex())).to_be_visible()

    expect(player.locator(RESULT)).to_contain_text("An administrator ended this game.")
    expect(seat(player, 1)).not_to_contain_text("Rudeword")
    button(player, "Check the dice").click()
    expect(player.locator("[data-verdict]")).to_contain_text("Consistent")


def test_a_bot_moves_after_a_restart_on_its_turn(visit, worker):
    guest = Guest()
    page = sit_at(visit, worker, stage(SNAKES, [guest]), guest)
    page.clock.install()
    page.locator(ROLL).click()
    expect(status(page)).to_have_text("It is Axle's turn.")
    worker.kill()
    expect_table(page, connection="offline", after=1)
    worker.env["ARCADE_BOT_DELAY"] = "0"
    worker.start()
    # The pause between tries has grown while the server was down.
    page.clock.fast_forward(15_000)
    expect_table(page, after=4)
    expect(page.locator(ROLL)).to_be_visible()
    expect(notice(page)).to_be_empty()
