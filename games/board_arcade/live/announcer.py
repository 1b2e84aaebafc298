"""Tells other workers of this one's commits, in few enough notices that a cluster can grow."""

import asyncio

from board_arcade.storage import notices

from .tasks import spawn

# Every worker has to read every notice, so a few long ones are cheaper than many short ones.
SECONDS_BETWEEN = 0.025


class Announcer:
    """Sends the first notice without delay, and gathers the commits that follow into the next."""

    def __init__(self, worker: str) -> None:
        self.worker = worker
        self.untold: dict[int, int] = {}
        self.is_telling = False

    def add(self, versions: notices.Versions) -> None:
        self.untold.update(versions)
        if not self.is_telling:
            self.is_telling = True
            spawn(self._tell())

    async def _tell(self) -> None:
        try:
            while self.untold:
                versions, self.untold = list(self.untold.items()), {}
                await notices.tell_other_workers(versions, self.worker)
                await asyncio.sleep(SECONDS_BETWEEN)
        finally:
            self.is_telling = False
