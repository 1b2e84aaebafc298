import asyncio
from types import SimpleNamespace

import pytest

from board_arcade import timing
from board_arcade.live import socket_limits
from board_arcade.live import table as live_table
from board_arcade.live.close_codes import SILENT
from tests.support.deciding import Bench


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(socket_limits, "time", clock)
    return clock


def test_the_pace_allows_a_burst_and_then_a_steady_rate(clock):
    pace = socket_limits.Pace()
    clock.now += 1000
    assert all(pace.allows_another() for _ in range(socket_limits.MESSAGE_BURST))
    clock.now += 1
    assert all(pace.allows_another() for _ in range(socket_limits.MESSAGES_PER_SECOND))
    assert not pace.allows_another()


def test_a_screen_that_blocks_a_push_is_dropped_and_the_rest_get_it(monkeypatch):
    monkeypatch.setattr(timing, "SEND", 0.01)
    events = []

    class Screen:
        players, language = frozenset(), "en"

        def __init__(self, name):
            self.name = name

        async def push(self, text):
            if self.name == "stuck":
                await asyncio.Event().wait()
            events.append((self.name, text))

        async def drop(self, code):
            events.append((self.name, code))

    async def push():
        table = live_table.LiveTable(Bench("ana").match, None)
        for name in ("first", "stuck", "last"):
            table.add(Screen(name))
        await table.push_to_all({})
        await asyncio.sleep(0)

    asyncio.run(push())
    assert set(events) == {("first", "{}"), ("stuck", SILENT), ("last", "{}")}
