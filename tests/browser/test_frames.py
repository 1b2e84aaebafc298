import sys

from playwright.sync_api import expect

from board_arcade.models import Listing
from tests.support.framing import register_site
from tests.support.playing import button
from tests.support.servers import Process, free_port


def test_a_framed_room_outlives_changes_to_its_listing(visit, server, tmp_path):
    port = free_port()
    site = register_site("outliving", f"http://localhost:{port}")
    listing = Listing.objects.create(title="Brief", slug="brief", game="ludo", status="published")
    (tmp_path / "index.html").write_text(
        f'<!doctype html><iframe data-board-arcade src="{server.url}/embed/brief/?host={site.key}"'
        f' width="100%"></iframe><script src="{server.url}/embed.js"></script>'
    )
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    with Process(command, port, cwd=tmp_path):
        page = visit(f"http://localhost:{port}/")
        frame = page.frame_locator("iframe")
        button(frame, "Play with friends").click()
        invite = frame.get_by_label("Invite link").input_value()

        try:
            for field, value in (("slug", "briefer"), ("status", "retired")):
                setattr(listing, field, value)
                listing.save()
                page.reload()
                expect(button(frame, "Start the game")).to_be_visible()
            expect(button(visit(invite).frame_locator("iframe"), "Join")).to_be_visible()
            stranger = visit(f"http://localhost:{port}/").frame_locator("iframe")
            expect(stranger.get_by_text("not available right now")).to_be_visible()
            expect(stranger.locator("[data-table]")).to_be_hidden()
        finally:
            listing.delete()
