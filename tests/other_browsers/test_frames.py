"""The released snippet on another site: localhost frames 127.0.0.1."""

from uuid import uuid4

import jwt
import pytest

from tests.support.framing import register_site, voucher
from tests.support.servers import file_server, free_port

from .playing import act, actions, expect_started, expect_table, heard, play_to_the_end
from .site.middleware import SPY

# Written out, since sites keep the snippet that they once pasted.
PAGE = """<!doctype html><head><script src="spy.js"></script></head>
<iframe data-board-arcade src="{arcade}/embed/{slug}/?host={key}" title="A game" {more}
  width="100%" height="720" allow="clipboard-write; screen-wake-lock; web-share"></iframe>
<script src="{arcade}/embed.js" defer></script>
"""


def expect_sized(tab):
    """Until then, its buttons are still on the move."""
    tab.wait_for("document.querySelector('iframe').style.height")


@pytest.fixture
def site(tmp_path):
    """A registered site that serves `tmp_path`."""
    port = free_port()
    (tmp_path / "spy.js").write_bytes(SPY)
    with file_server(tmp_path, port):
        yield register_site(uuid4().hex, f"http://localhost:{port}")


@pytest.fixture
def show(tab, site, server, tmp_path):
    def show(slug, more=""):
        page = PAGE.format(arcade=server.url, slug=slug, key=site.key, more=more)
        (tmp_path / "index.html").write_text(page)
        tab.visit(site.origins)
        heard(tab, "ready")
        expect_sized(tab)

    return show


def test_a_frame_is_sized_and_its_page_hears_a_whole_match(tab, site, show):
    show("snakes-and-ladders")
    with tab.in_frame():
        expect_started(tab)
        # Neither a scroll bar nor a gap, and not the snippet's own height.
        tab.wait_for(
            "innerHeight !== 720 && Math.abs(document.body.scrollHeight - innerHeight) <= 2"
        )
        act(tab)
        expect_table(tab, connection="socket")
        play_to_the_end(tab)
    match = heard(tab, "started")["match"]
    assert heard(tab, "your-turn")["seat"] == 0
    signed = heard(tab, "finished")["signed"]
    assert jwt.decode(signed, site.secret, ["HS256"], audience=site.key)["match"] == match


def test_a_guests_match_survives_a_reload(tab, show):
    show("ludo")
    with tab.in_frame():
        act(tab)
        played = actions(tab)
    match = heard(tab, "started")["match"]
    tab.driver.refresh()
    assert heard(tab, "ready")["match"] == match
    expect_sized(tab)
    with tab.in_frame():
        expect_table(tab, after=played, connection="socket")
        act(tab)


def test_a_vouched_user_sits_under_their_name(tab, site, show):
    show("parchis", f'data-token="{voucher(site, name="Inés")}"')
    with tab.in_frame():
        tab.press("Friends")
        expect_table(tab, stage="lobby", connection="socket")
        tab.find("bdi", "Inés")
