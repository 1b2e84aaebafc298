"""One browser's socket. docs/protocol.md describes the messages."""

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
from board_arcade.engine.rules import Refused
from board_arcade.matches.parsing import parse_command
from board_arcade.players.identity import Players
from board_arcade.players.passes import read_pass
from board_arcade.storage.store import NoSuchTable
from board_arcade.web.refusals import explain

from . import socket_limits
from .close_codes import BAD_PASS, NO_SUCH_TABLE, OVER_LIMIT, SILENT, TRY_LATER
from .table import LiveTable, encode
from .worker import current_worker

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    players: Players = frozenset()
    language = "en"
    heard_at = 0.0
    table: LiveTable | None = None
    is_open = True

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop subscribes each socket to the channel layer, and makes every message
        # wait for the thread that all consumers share. The worker subscribes once instead.
        self.scope, self.base_send = scope, send
        self.pace = socket_limits.Pace()
        try:
            while self.is_open:
                # Until a socket has a table, the worker cannot see that it is silent.
                message = await (
                    receive() if self.table else asyncio.wait_for(receive(), timing.SILENCE)
                )
                if message["type"] == "websocket.disconnect":
                    break
                if message["type"] == "websocket.connect":
                    await self.accept()
                else:
                    await self.receive(message.get("text"))
        except TimeoutError:
            await self.drop(SILENT)
        finally:
            self.is_open = False
            if self.table:
                current_worker().release(self.table, self, timing.GRACE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if not self.pace.allows_another():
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
            elif data.get("do") == "sync":
                await self.table.refresh()
                await self.push(self.table.snapshot_for(self))
            else:
                await self._run(self.table, data)
        except Refused as refusal:
            await self.refuse(refusal)
            await self.drop(OVER_LIMIT)
        except NoSuchTable:
            await self.drop(NO_SUCH_TABLE)
        except DatabaseError as error:
            logger.warning("A socket could not reach its table: %r", error)
            await self.refuse(Refused("unavailable"))
            await self.drop(TRY_LATER)

    async def _admit(self, signed: object) -> None:
        if (shown := read_pass(signed)) is None:
            await self.drop(BAD_PASS)
            return
        self.players, self.language = shown.players, shown.language
        # Each socket runs in a context of its own, so this affects no other.
        translation.activate(self.language)
        self.heard_at = time.monotonic()
        worker = current_worker()
        self.table = await worker.admit(shown.code, self)
        await worker.greet(self.table, self)

    async def _run(self, table: LiveTable, data: dict[str, Any]) -> None:
        try:
            await table.run(parse_command(data, table.match.header.game), self.players)
        except Refused as refusal:
            await self.refuse(refusal)
            await self.push(table.snapshot_for(self))

    async def refuse(self, refusal: Refused) -> None:
        await self.push(encode({"type": "refused", **explain(refusal)}))

    async def push(self, text: str) -> None:
        if self.is_open:
            try:
                await self.send(text)
            except Exception:
                # Servers differ in what they raise for a socket that has just closed.
                self.is_open = False

    async def drop(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            logger.info("Closing a socket with code %d.", code)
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
