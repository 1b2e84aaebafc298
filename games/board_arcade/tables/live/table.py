"""One object for each table that this worker serves: its cached match, sockets and timer."""

import asyncio
import json
import logging
import time
from typing import Any, Protocol

from django.db import Error as DatabaseError
from django.utils import translation

from board_arcade.engine.rules import Refused
from board_arcade.players.identity import Players

from .. import schedule, store
from ..commands import Command, Tick
from ..decide import decide
from ..match import Match, Stage
from ..presence import Leases
from ..updates import update_for, worth_sending
from .database import Database
from .tasks import spawn

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2

encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class Screen(Protocol):
    """A connected browser."""

    players: Players
    language: str
    heard_at: float

    async def push(self, text: str) -> None: ...

    async def drop(self, code: int) -> None: ...


class LiveTable:
    def __init__(self, match: Match, database: Database) -> None:
        self.match = match
        self.database = database
        self.screens: list[Screen] = []
        self.lock = asyncio.Lock()
        self.timer: asyncio.TimerHandle | None = None

    @property
    def here(self) -> Players:
        return frozenset().union(*(screen.players for screen in self.screens))

    def expects_others(self) -> bool:
        """Whether anyone counts as present without being connected to this worker."""
        if self.match.stage is Stage.OVER:
            return False
        here = self.here
        return any(p.player not in here and not p.is_away for p in self.match.people.values())

    async def run(self, command: Command, players: Players = frozenset()) -> None:
        """Commit a command and then push it. Raises `Refused`."""
        async with self.lock:
            try:
                await self._run(command, players)
            except DatabaseError as error:
                logger.warning("Match %s was not saved: %r", self.match.header.public_id, error)
                self._set_timer(RETRY_SECONDS)
                raise Refused("unavailable") from error

    async def _run(self, command: Command, players: Players) -> None:
        for _ in range(store.ATTEMPTS):
            try:
                decision = decide(self.match, command, players, time.time())
            except Refused:
                # The cache may be what is wrong.
                if await self._catch_up():
                    continue
                raise
            if not decision.entries:
                self._plan()
                return
            try:
                await self.database.append(decision)
            except store.Conflict:
                await self._catch_up()
            else:
                await self._advance(decision.match)
                return
        raise Refused("unavailable")

    async def tick(self, leases: Leases | None = None) -> None:
        try:
            await self.run(Tick(self.here, leases))
        except Refused:
            self._set_timer(RETRY_SECONDS)

    async def refresh(self, version: int | None = None) -> None:
        """Catch up with the database, unless the cache already holds `version`."""
        async with self.lock:
            if version is None or version > self.match.version:
                await self._catch_up()

    async def _catch_up(self) -> bool:
        states = await self.database.call(store.catch_up, self.match)
        for match in worth_sending(states):
            await self._advance(match)
        return bool(states)

    async def _advance(self, match: Match) -> None:
        self.match = match
        self._plan()
        texts: dict[str, str] = {}
        for screen in tuple(self.screens):
            if screen.language not in texts:
                texts[screen.language] = self.snapshot(screen.language)
            await screen.push(texts[screen.language])

    def snapshot(self, language: str) -> str:
        with translation.override(language):
            return encode(update_for(self.match, time.time()))

    async def push_to_all(self, message: dict[str, Any]) -> None:
        text = encode(message)
        for screen in tuple(self.screens):
            await screen.push(text)

    def _plan(self) -> None:
        match, here = self.match, self.here
        if match.stage is not Stage.OVER and any(p.is_away for p in match.people_of(here)):
            # Another worker marked someone away who has since arrived here.
            self._set_timer(0)
        elif match.seats_of(here) and (due := schedule.next_tick_at(match)) is not None:
            self._set_timer(due - time.time())
        else:
            self.cancel_timer()

    def _set_timer(self, seconds: float) -> None:
        self.cancel_timer()
        if self.screens:
            loop = asyncio.get_running_loop()
            self.timer = loop.call_later(max(0, seconds), lambda: spawn(self.tick()))

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None
