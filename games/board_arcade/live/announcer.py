"""Tells other workers of this one's commits, in few enough notices that a cluster can grow."""

import asyncio

from board_arcade.storage import notices

from .tasks import spawn

# Every worker hears every notice, and one that names many tables costs little more than any other.
SECONDS_BETWEEN = 0.025


class Announcer:
    """A quiet worker speaks at once. Whatever is committed during the pause joins one notice."""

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
