"""Finds the sockets whose passes no longer hold. It checks many passes at once."""

import asyncio
import time
from collections.abc import Sequence

from board_arcade.players import origins, sign_outs
from board_arcade.players.passes import Pass

from .database import Database, chunks
from .tasks import Batcher

# Each signed-in user takes a query, and commits wait meanwhile.
CHECKED_AT_ONCE = 20
RECHECK_SPREAD_SECONDS = 5

Asking = tuple[Pass, "asyncio.Future[bool]"]


class Rights:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.questions = Batcher(self._answer)

    async def holds(self, given: Pass) -> bool:
        """Whether a pass is good. Those that arrive during one check share the next."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.questions.add([(given, answer)])
        return await answer

    async def _answer(self, batch: list[Asking]) -> None:
        passes = [each for each, _ in batch]
        try:
            ended = await self.lapsed(passes) | await self.signed_out(passes)
        except Exception as error:
            for _, answer in batch:
                if not answer.done():
                    answer.set_exception(error)
        else:
            for each, answer in batch:
                if not answer.done():
                    answer.set_result(each not in ended)

    async def signed_out(self, passes: Sequence[Pass]) -> set[Pass]:
        """Those that were signed out or have run out. It takes one small query."""
        can_sign_out = any(each.origin.sign_out for each in passes)
        recent = await self.database.call(sign_outs.recent) if can_sign_out else {}
        now = time.time()
        return {each for each in passes if each.is_over(recent, now)}

    async def recheck(self, passes: Sequence[Pass]) -> set[Pass]:
        """Finds the lapsed passes, with pauses so that play goes on between the queries."""
        pause = RECHECK_SPREAD_SECONDS * CHECKED_AT_ONCE / max(len(passes), 5000)
        lapsed: set[Pass] = set()
        for chunk in chunks(passes, CHECKED_AT_ONCE):
            lapsed |= await self.lapsed(chunk)
            await asyncio.sleep(pause)
        return lapsed

    async def lapsed(self, passes: Sequence[Pass]) -> set[Pass]:
        """Those whose session, account or host site has changed, which no signal may tell."""
        checked = {each.origin for each in passes if each.origin.session or each.origin.site}
        lapsed: set[origins.Origin] = set()
        for chunk in chunks(list(checked), CHECKED_AT_ONCE):
            lapsed |= await self.database.call(origins.lapsed, chunk)
        return {each for each in passes if each.origin in lapsed}
