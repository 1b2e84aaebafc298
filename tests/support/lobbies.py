"""Lobbies that are open in a browser."""

import pytest

from .playing import settle, sit_at
from .staging import Guest, stage


@pytest.fixture
def room(visit, server):
    """A Ludo lobby, and the pages of Ana, who opened it, and Bo."""
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage("ludo", guests, start=False)
    ana, bo = (sit_at(visit, server, match, guest) for guest in guests)
    settle(ana, match)
    return match, ana, bo


def lobby_alone(visit, server, slug="ludo", **options):
    guest = Guest("Ana")
    match = stage(slug, [guest], solo=False, start=False)
    return match, sit_at(visit, server, match, guest, **options)
