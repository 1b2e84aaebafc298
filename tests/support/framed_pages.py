"""A page on another site, with a snippet in it."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from .framing import register_site
from .servers import file_server, free_port


@pytest.fixture
def site(tmp_path):
    """A registered site that serves `tmp_path`."""
    port = free_port()
    with file_server(tmp_path, port):
        yield register_site(uuid4().hex, f"http://localhost:{port}")


@pytest.fixture
def publish(site, server, tmp_path):
    """Puts a listing's snippet on the site, and returns the page's address."""

    def publish(slug, token="", query="", **data):
        more = "".join(f' data-{name}="{value}"' for name, value in data.items())
        (tmp_path / "index.html").write_text(
            f'<!doctype html><iframe data-board-arcade data-token="{token}" width="100%"{more}'
            f' src="{server.url}/embed/{slug}/?host={site.key}{query}"></iframe>'
            f'<script src="{server.url}/embed.js"></script><p style="height: 200vh">'
        )
        return site.origins

    return publish


def game_in(page):
    """The frame, once it has heard from the page. Until then it would play as a guest."""
    expect(page.locator("iframe")).to_have_attribute("style", re.compile("height"))
    return page.frame_locator("iframe")
