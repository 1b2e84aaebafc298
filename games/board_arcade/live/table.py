"""One table on this worker: its cached match, its sockets and its timer."""

import asyncio
import logging
import time
from contextlib import nullcontext
from typing import Any, Protocol

from django.db import Error as DatabaseError
from django.utils import translation

from board_arcade import timing
from board_arcade.display.match_view import MatchView, view_of, worth_sending
from board_arcade.display.naming import is_onlooker
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.thinking import thinker_for
from board_arcade.matches import bots, deadlines
from board_arcade.matches.commands import Choice, Command, Tick, Uptime
from board_arcade.matches.decide import Decision, play_ahead
from board_arcade.matches.state import Match
from board_arcade.players.identity import Players
from board_arcade.players.passes import Pass
from board_arcade.storage import presence, reading, replays, store
from board_arcade.storage.damage import Damaged

from .close_codes import BROKEN_TABLE, SILENT
from .database import Database
from .messages import encode, encode_states
from .tasks import spawn

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2


class Screen(Protocol):
    """A connected browser."""

    shown: Pass
    players: Players
    language: str
    heard_at: float

    async def push(self, text: str) -> None: ...

    async def refuse(self, refusal: Refused) -> None: ...

    def drop(self, code: int) -> None: ...


class LiveTable(store.Writer):
    def __init__(self, match: Match, database: Database) -> None:
        super().__init__(match)
        self.database = database
        self.screens: list[Screen] = []
        self.lock = asyncio.Lock()
        self.here: Players = frozenset()
        self.timer: asyncio.TimerHandle | None = None
        self.timer_due = 0.0
        self.is_thinking = False
        self.views: dict[tuple[str, bool], MatchView] = {}
        """The last view sent to each audience, which is reused to build the next."""

    def add(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.here |= screen.players

    def remove(self, screen: Screen) -> None:
        self.screens.remove(screen)
        self.here = frozenset().union(*(other.players for other in self.screens))

    def spectators(self) -> list[Screen]:
        return [screen for screen in self.screens if not self.match.people_of(screen.players)]

    def expects_others(self) -> bool:
        """Whether anyone counts as present without being connected to this worker."""
        if not self.match.takes_attendance():
            return False
        here = self.here
        return any(p.player not in here and not p.is_away for p in self.match.people.values())

    async def run(self, command: Command, players: Players = frozenset()) -> None:
        """Commit a command and then push it. Raises `Refused`."""
        async with self.lock:
            try:
                if not await store.carry_out(self, command, players):
                    self._plan()
            except DatabaseError as error:
                logger.warning("Match %s was not saved: %r", self.match.header.public_id, error)
                self._tick_by(time.time() + RETRY_SECONDS)
                raise Refused("unavailable") from error

    def decide(self, command: Command, players: Players, now: float) -> list[Decision]:
        decisions = super().decide(command, players, now)
        match = decisions[-1].match if decisions else self.match
        if match.seats_of(self.here):
            choice = command.choice if isinstance(command, Tick) else None
            decisions += play_ahead(match, choice, now)
        return decisions

    async def commit(self, decisions: list[Decision]) -> None:
        await self.database.append(decisions)
        if (last := decisions[-1]).match.ending:
            # Every page now fetches the end screen, which would replay the whole match.
            replays.keep_ending(last.match, last.entries[-1])
        await self._advance([decision.match for decision in decisions])

    async def read_uptime(self) -> Uptime:
        return await self.database.pulse()

    async def tick(
        self,
        leases: presence.Leases | None = None,
        choice: Choice | None = None,
        uptime: Uptime | None = None,
    ) -> None:
        try:
            await self.run(Tick(self.here, leases, choice=choice, uptime=uptime))
        except Refused as refusal:
            self._tick_by(time.time() + RETRY_SECONDS)
            if isinstance(refusal, GameFailed):
                for screen in self.screens:
                    spawn(screen.refuse(refusal))

    async def _think_and_tick(self) -> None:
        """The table is not locked meanwhile, and ignores a choice that has come too late."""
        if self.is_thinking:
            return
        match, choice, now = self.match, None, time.time()
        if bots.must_choose(match, self.here, now) or bots.may_choose_ahead(match, self.here, now):
            thinker, loop = thinker_for(match.header.game), asyncio.get_running_loop()
            self.is_thinking = True
            try:
                choice = await loop.run_in_executor(thinker, bots.choose, match)
            except Exception as error:
                choice = bots.choose_instead(match, error)
            self.is_thinking = False
        await self.tick(choice=choice)

    async def refresh(self, version: int | None = None) -> None:
        """Catch up with the database, unless the cache already holds `version`."""
        async with self.lock:
            if version is None or version > self.match.version:
                await self.catch_up()

    async def catch_up(self) -> bool:
        try:
            states = await self.database.call(reading.catch_up, self.match)
        except Damaged:
            self._close()
            raise
        if states:
            await self._advance(states)
        return bool(states)

    async def _advance(self, states: list[Match]) -> None:
        self.match = states[-1]
        audiences = {screen: self._audience(screen) for screen in self.screens}
        try:
            with Guard(self.match.header):
                if bots.may_choose_ahead(self.match, self.here, time.time()):
                    self._tick_by(0)
            self._plan()
            texts = {each: self._messages(states, *each) for each in set(audiences.values())}
        except GameFailed:
            self._close()
        else:
            await self._push([(x, text) for x, each in audiences.items() for text in texts[each]])

    def _close(self) -> None:
        """The table cannot be shown. Each page then asks over HTTP, and is told why."""
        for screen in self.screens:
            screen.drop(BROKEN_TABLE)

    async def show_to(self, screen: Screen) -> None:
        for text in self._messages([self.match], *self._audience(screen)):
            await screen.push(text)

    def _audience(self, screen: Screen) -> tuple[str, bool]:
        """Screens with the same language and onlooker flag get the same text."""
        return screen.language, is_onlooker(self.match, screen.players)

    def _messages(self, states: list[Match], language: str, onlooker: bool) -> list[str]:
        is_active = translation.get_language() == language
        speaking = nullcontext() if is_active else translation.override(language)
        audience, now, pushes = (language, onlooker), time.time(), []
        with speaking, Guard(self.match.header):
            for match in worth_sending(states, now):
                self.views[audience] = view_of(match, now, onlooker, self.views.get(audience))
                pushes.append(self.views[audience].as_push())
            return encode_states(pushes)

    async def push_to_all(self, message: dict[str, Any]) -> None:
        text = encode(message)
        await self._push([(screen, text) for screen in self.screens])

    async def _push(self, texts: list[tuple[Screen, str]]) -> None:
        waiting = texts[::-1]
        while waiting:
            try:
                async with asyncio.timeout(timing.SEND):
                    while waiting:
                        screen, text = waiting.pop()
                        await screen.push(text)
            except TimeoutError:
                screen.drop(SILENT)

    def _plan(self) -> None:
        match, here = self.match, self.here
        if match.takes_attendance() and any(
            person.is_away and person.player in here for person in match.people.values()
        ):
            # Another worker marked someone away who has since arrived here.
            self._tick_by(0)
        # Those who only watch are counting down to a table's start too.
        elif match.goes_on_for(here) or deadlines.starts_at(match) is not None:
            # A bot's pause depends on the game's own events.
            with Guard(match.header):
                due = deadlines.next_tick_at(match, time.time())
            if due is not None:
                self._tick_by(due)

    def _tick_by(self, moment: float) -> None:
        """Tick at `moment` or sooner. An early tick is harmless: it only sets the timer again."""
        if self.screens and (self.timer is None or moment < self.timer_due):
            self.cancel_timer()
            self.timer_due = moment
            # Rounded up, since uvloop counts whole milliseconds and would wake too soon.
            seconds = moment - time.time()
            loop = asyncio.get_running_loop()
            self.timer = loop.call_later(seconds + 0.001 if seconds > 0 else 0, self._ring)

    def _ring(self) -> None:
        self.timer = None
        spawn(self._think_and_tick())

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None
