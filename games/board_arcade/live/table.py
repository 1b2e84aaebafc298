"""One table on this worker. Its task takes one job at a time from a mailbox, so none overlap."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from django.db import Error as DatabaseError

from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.thinking import thinker_for
from board_arcade.matches import bots, deadlines
from board_arcade.matches.commands import Choice, Command, Configure, Tick, Uptime
from board_arcade.matches.state import Match
from board_arcade.players.identity import Players
from board_arcade.storage import presence, reading, replays, store
from board_arcade.storage.damage import Damaged
from board_arcade.web import outages

from .database import Database
from .screens import Screen, Screens
from .tasks import report, spawn

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2

Job = Callable[[], Awaitable[None]]


class LiveTable:
    def __init__(self, match: Match, database: Database) -> None:
        self.match = match
        self.database = database
        self.screens = Screens()
        self.mailbox: asyncio.Queue[tuple[Job, asyncio.Future[None] | None]] = asyncio.Queue()
        self.task: asyncio.Task[None] | None = None
        self.thought: asyncio.Task[None] | None = None
        """A bot that is choosing. The table goes on meanwhile, and ignores a late choice."""
        self.due = math.inf
        """When the table next acts by itself, on the monotonic clock."""

    @property
    def here(self) -> Players:
        return self.screens.players

    def remove(self, screen: Screen) -> None:
        self.screens.remove(screen)
        if not self.screens.all:
            # The task ends once it finds nobody there.
            self._post(partial(asyncio.sleep, 0))

    def spectators(self) -> list[Screen]:
        return [each for each in self.screens.all if not self.match.people_of(each.players)]

    def expects_others(self) -> bool:
        """Whether anyone counts as present without being connected to this worker."""
        if not self.match.takes_attendance():
            return False
        here = self.here
        return any(p.player not in here and not p.is_away for p in self.match.people.values())

    async def run(self, command: Command, screen: Screen) -> None:
        """Commits a command and then pushes what it did. Raises `Refused`."""
        # Only a refusal of options has words that are translated while deciding.
        language = screen.language if isinstance(command, Configure) else ""
        await self._ask(partial(self._write, command, screen.players, language))

    async def show_to(self, screen: Screen, catch_up: bool = False) -> None:
        """Sends one screen the whole state."""
        await self._ask(partial(self._show_to, screen, catch_up))

    def tick(self, leases: presence.Leases | None = None, uptime: Uptime | None = None) -> None:
        self._post(partial(self._tick, leases, uptime))

    def hear_of(self, version: int) -> None:
        """Catches up with a version that another writer has stored."""
        if version > self.match.version:
            self._post(partial(self._catch_up, version))

    def _post(self, job: Job, done: "asyncio.Future[None] | None" = None) -> None:
        self.mailbox.put_nowait((job, done))
        if self.task is None or self.task.done():
            self.task = spawn(self._serve())

    def _ask(self, job: Job) -> "asyncio.Future[None]":
        self._post(job, done := asyncio.get_running_loop().create_future())
        return done

    async def _serve(self) -> None:
        while self.screens.all or not self.mailbox.empty():
            job, done = await self._next_job()
            try:
                await job()
            except Exception as error:
                if done and not done.done():
                    done.set_exception(error)
                else:
                    report(error)
            if done and not done.done():
                done.set_result(None)

    async def _next_job(self) -> tuple[Job, "asyncio.Future[None] | None"]:
        """What falls due queues behind the commands that are already waiting."""
        while self.screens.all and (seconds := self.due - time.monotonic()) < math.inf:
            if seconds <= 0:
                self.due = math.inf
                self._post(self._act_by_itself)
            else:
                # Rounded up, since uvloop counts whole milliseconds and would wake too soon.
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds + 0.001):
                        return await self.mailbox.get()
        return await self.mailbox.get()

    async def _write(self, command: Command, players: Players, language: str = "") -> None:
        order = store.Order(self.match, command, players, self.here, language)
        try:
            (match, entries, _), refusal = await self.database.carry_out(order)
        except Damaged:
            self.screens.close()
            raise
        except DatabaseError as error:
            outages.note(error)
            logger.warning("Match %s was not saved: %r", self.match.header.public_id, error)
            self.due = min(self.due, time.monotonic() + RETRY_SECONDS)
            raise Refused("unavailable") from error
        if match.ending and entries:
            # Every page now fetches the end screen, which would replay the whole match.
            replays.keep(match, entries, time.monotonic())
        if match is not self.match or not refusal:
            await self._advance(match)
        if refusal:
            raise refusal

    async def _tick(
        self,
        leases: presence.Leases | None = None,
        uptime: Uptime | None = None,
        choice: Choice | None = None,
    ) -> None:
        if choice:
            self.thought = None
        try:
            await self._write(Tick(self.here, leases, choice=choice, uptime=uptime), frozenset())
        except Refused as refusal:
            self.due = time.monotonic() + RETRY_SECONDS
            if isinstance(refusal, GameFailed):
                for screen in self.screens.all:
                    spawn(screen.refuse(refusal))

    async def _act_by_itself(self) -> None:
        match, now = self.match, time.time()
        if bots.must_choose(match, self.here, now) or bots.may_choose_ahead(match, self.here, now):
            self.thought = self.thought or spawn(self._think(match))
        else:
            await self._tick()

    async def _think(self, match: Match) -> None:
        thinker, loop = thinker_for(match.header.game), asyncio.get_running_loop()
        ready_at = loop.time() + bots.least_thought(match)
        try:
            choice = await loop.run_in_executor(thinker, bots.choose, match)
        except Exception as error:
            choice = bots.choose_instead(match, error)
        if (left := ready_at - loop.time()) > 0:
            await asyncio.sleep(left)
        self._post(partial(self._tick, choice=choice))

    async def _catch_up(self, version: float = math.inf) -> None:
        if version <= self.match.version:
            return
        try:
            match = await self.database.call(reading.catch_up, self.match)
        except Damaged:
            self.screens.close()
            raise
        if match is not self.match:
            await self._advance(match)

    async def _advance(self, match: Match) -> None:
        """Takes the match as it is stored, plans the next tick and tells every screen."""
        before, self.match = self.match, match
        try:
            with Guard(match.header):
                self.due = time.monotonic() + self._seconds_to_next_tick(match is not before)
                if match is not before:
                    await self.screens.tell(before, match)
        except GameFailed:
            self.screens.close()

    def _seconds_to_next_tick(self, has_changed: bool) -> float:
        match, here, now = self.match, self.here, time.time()
        if match.takes_attendance() and any(
            person.is_away and person.player in here for person in match.people.values()
        ):
            # Another worker marked someone away who has since arrived here.
            return 0
        # A choice that changed nothing, such as a winning move, has to wait until it is due.
        if has_changed and bots.may_choose_ahead(match, here, now):
            return 0
        # Those who only watch are counting down to a table's start too.
        is_running = match.goes_on_for(here) or deadlines.starts_at(match) is not None
        due = deadlines.next_tick_at(match, now) if is_running else None
        return math.inf if due is None else due - now

    async def _show_to(self, screen: Screen, catch_up: bool) -> None:
        if catch_up:
            await self._catch_up()
        with Guard(self.match.header):
            await self.screens.show(self.match, screen)
