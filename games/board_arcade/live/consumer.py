"""One browser's socket. docs/contributors/protocol.md describes the messages."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import translation

from board_arcade import timing
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import GameFailed
from board_arcade.matches.commands import Rename
from board_arcade.matches.parsing import parse_command
from board_arcade.players import blanked_names
from board_arcade.players.identity import Players
from board_arcade.players.names import clean_name
from board_arcade.players.passes import Pass, read_pass
from board_arcade.storage.damage import Damaged
from board_arcade.storage.reading import NoSuchTable
from board_arcade.web.refusals import explain

from . import socket_limits
from .messages import BAD_PASS, BROKEN_TABLE, NO_SUCH_TABLE, OVER_LIMIT, SILENT, TRY_LATER, encode
from .table import LiveTable
from .tasks import spawn
from .worker import current_worker

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    admitted_by = Pass("", frozenset(), "en")
    players: Players = frozenset()
    language = "en"
    heard_at = 0.0
    table: LiveTable | None = None
    is_open = True
    renewing: "asyncio.Task[None] | None" = None
    closing: "asyncio.Task[None] | None" = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop subscribes each socket to the channel layer, and makes every message
        # wait for the thread that all consumers share. The worker subscribes once instead.
        self.scope, self.base_send = scope, send
        self.rate = socket_limits.MessageRate()
        # Until a socket has a table, the worker cannot see that it is silent.
        pass_due_at = time.monotonic() + timing.SILENCE
        try:
            while self.is_open:
                if self.table:
                    message = await receive()
                else:
                    message = await asyncio.wait_for(receive(), pass_due_at - time.monotonic())
                # A client may go on sending after it has been closed.
                if message["type"] == "websocket.disconnect" or not self.is_open:
                    break
                if message["type"] == "websocket.connect":
                    await self.accept()
                else:
                    await self.receive(message.get("text"))
        except TimeoutError:
            self.drop(SILENT)
        finally:
            self.is_open = False
            if self.renewing:
                self.renewing.cancel()
            if self.table:
                current_worker().release(self.table, self, timing.GRACE)
        if self.closing:
            await self.closing

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if not self.rate.allows_another():
                raise Refused("too_many_messages")
            if len(text_data or "") > socket_limits.MESSAGE_LENGTH:
                await self.refuse(Refused("too_large"))
                return
            data = _decode(text_data)
            if self.table is None:
                await self._admit(data.get("pass"))
            elif data.get("do") == "beat":
                # Repeating the heartbeat's random word proves that the client reads its messages.
                if data.get("word") in current_worker().words:
                    self.heard_at = time.monotonic()
            elif "pass" in data:
                await self._renew(data["pass"])
            elif data.get("do") == "sync":
                await self.table.show_to(self, catch_up=True)
            else:
                await self._run(self.table, data)
        except (Damaged, GameFailed):
            self.drop(BROKEN_TABLE)
        except Refused as refusal:
            await self.refuse(refusal)
            self.drop(OVER_LIMIT)
        except NoSuchTable:
            self.drop(NO_SUCH_TABLE)
        except DatabaseError as error:
            logger.warning("A socket could not reach its table: %r", error)
            await self.refuse(Refused("unavailable"))
            self.drop(TRY_LATER)

    async def _admit(self, signed: object) -> None:
        worker = current_worker()
        if (given := read_pass(signed)) is None or not await worker.rights.holds(given):
            self.drop(BAD_PASS)
            return
        self.admitted_by, self.players, self.language = given, given.players, given.language
        # Each socket runs in a context of its own, so this affects no other.
        translation.activate(self.language)
        self.heard_at = time.monotonic()
        self.table = await worker.admit(given.code, self)
        if self.admitted_by.origin.renews:
            self.renewing = spawn(self._ask_for_passes())
        await worker.greet(self.table, self)

    async def _ask_for_passes(self) -> None:
        """Asks for a new pass shortly before a short one runs out, and again if none comes."""
        notice = timing.SHORT_PASS / 5
        while (origin := self.admitted_by.origin).renews:
            if (wait := origin.until - notice - time.time()) <= 0:
                await self.push(encode({"type": "renew"}))
            await asyncio.sleep(max(wait, 0) or notice / 2)

    async def _renew(self, signed: object) -> None:
        given = read_pass(signed)
        is_same = given and (given.code, given.players) == (self.admitted_by.code, self.players)
        if given and is_same and await current_worker().rights.holds(given):
            self.admitted_by = given
        else:
            self.drop(BAD_PASS)

    async def _run(self, table: LiveTable, data: dict[str, Any]) -> None:
        try:
            command = parse_command(data, table.match.header.game)
            if isinstance(command, Rename) and await current_worker().database.call(
                blanked_names.is_blanked, self.players, clean_name(command.name)
            ):
                raise blanked_names.refusal()
            await table.run(command, self)
        except Refused as refusal:
            await self.refuse(refusal)
            await table.show_to(self)

    async def refuse(self, refusal: Refused) -> None:
        await self.push(encode({"type": "refused", **explain(refusal)}))

    async def push(self, text: str) -> None:
        if self.is_open:
            try:
                await self.send(text)
            except Exception:
                # Servers differ in what they raise for a socket that has just closed.
                self.is_open = False

    def drop(self, code: int) -> None:
        """Closes the socket, which takes no more commands however slowly it closes."""
        if self.is_open:
            self.is_open = False
            logger.info("Closing a socket with code %d.", code)
            self.closing = spawn(self._close(code))

    async def _close(self, code: int) -> None:
        with suppress(Exception):
            async with asyncio.timeout(timing.SEND):
                await self.close(code)


def _decode(text: str | None) -> dict[str, Any]:
    """The message's fields. Anything unreadable or nested has none, and so is malformed."""
    try:
        data = json.loads(text or "")
    except (ValueError, RecursionError):
        return {}
    is_flat = isinstance(data, dict) and not any(isinstance(v, dict | list) for v in data.values())
    return data if is_flat else {}
