import asyncio
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from board_arcade import timing
from board_arcade.live import worker
from board_arcade.live.table import LiveTable
from board_arcade.storage import presence
from tests.support.deciding import Bench


class FullDatabase:
    def __init__(self):
        self.reads = 0

    async def call(self, function, *args):
        if function is presence.extend:
            raise OperationalError
        self.reads += function is presence.read
        return {1: {}}


class SlowDatabase:
    def __init__(self, *answers):
        self.answers = list(answers)

    async def call(self, function, *args):
        answer = self.answers.pop(0)
        await asyncio.sleep(0.01)
        if isinstance(answer, Exception):
            raise answer
        return answer


@pytest.fixture(autouse=True)
def no_chores(monkeypatch):
    monkeypatch.setattr(worker, "spawn", lambda work: work.close())
    monkeypatch.setattr(worker.notices, "local_listeners", [])


def test_leases_that_nobody_could_renew_mark_nobody_away():
    async def sweep_around_an_outage():
        own = worker.Worker(asyncio.get_running_loop())
        own.database = database = FullDatabase()
        own.tables[1] = table = LiveTable(Bench("ana", "ben").start().match, database)
        table.here = frozenset({"ana"})
        await own._sweep()
        assert database.reads == 1
        with pytest.raises(OperationalError):
            await own._renew()
        await own._sweep()
        assert database.reads == 1
        own.trusts_leases_at -= timing.SOCKET_LEASE
        await own._sweep()
        assert database.reads == 2

    asyncio.run(sweep_around_an_outage())


def test_sockets_that_arrive_together_share_a_load_but_not_an_earlier_failure():
    match = Bench("ana", "ben").start().match

    async def arrive_twice():
        own = worker.Worker(asyncio.get_running_loop())
        own.database = SlowDatabase(OperationalError(), match)

        def arrive(*names):
            screens = (SimpleNamespace(players=frozenset({name})) for name in names)
            return [asyncio.create_task(own.admit(match.header.code, each)) for each in screens]

        failures = await asyncio.gather(*arrive("ana", "ben"), return_exceptions=True)
        assert [type(failure) for failure in failures] == [OperationalError] * 2

        hasty, *others = arrive("cai", "ana", "ben")
        await asyncio.sleep(0)
        hasty.cancel()
        first, second = await asyncio.gather(*others)
        assert first is second
        assert first.here == {"ana", "ben"}
        assert not own.loading

    asyncio.run(arrive_twice())
