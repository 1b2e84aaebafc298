import asyncio

import pytest
from django.db import OperationalError

from board_arcade.tables import presence
from board_arcade.tables.live import worker
from board_arcade.tables.live.table import LiveTable
from tests.support.deciding import Bench


class FullDatabase:
    def __init__(self):
        self.reads = 0

    async def call(self, function, *args):
        if function is presence.extend:
            raise OperationalError
        self.reads += function is presence.read
        return {1: {}}


def test_leases_that_nobody_could_renew_mark_nobody_away(monkeypatch):
    monkeypatch.setattr(worker, "spawn", lambda work: work.close())
    monkeypatch.setattr(worker.broadcast, "local_listeners", [])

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
        own.trusts_leases_at -= worker.LEASE_SECONDS
        await own._sweep()
        assert database.reads == 2

    asyncio.run(sweep_around_an_outage())
