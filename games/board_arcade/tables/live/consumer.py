"""One browser's socket. docs/protocol.md describes the messages."""

import asyncio
import json
import logging
import time
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import translation

from board_arcade.engine.rules import Refused
from board_arcade.players.identity import Players

from ..parsing import parse_command
from ..passes import read_pass
from ..refusals import explain
from ..store import NoSuchTable
from .closing import BAD_PASS, NO_SUCH_TABLE, SILENT, TRY_LATER
from .table import LiveTable, encode
from .worker import SILENCE_SECONDS, current_worker

logger = logging.getLogger(__name__)

MAX_MESSAGE_LENGTH = 2048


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
        try:
            while self.is_open:
                # Until a socket has a table, the worker cannot see that it is silent.
                pending = receive() if self.table else asyncio.wait_for(receive(), SILENCE_SECONDS)
                message = await pending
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
                current_worker().release(self.table, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.heard_at = time.monotonic()
        data = _decode(text_data)
        try:
            if self.table is None:
                await self.sit_down(data.get("pass"))
            elif data.get("do") == "sync":
                await self.table.refresh()
                await self.push(self.table.snapshot(self.language))
            elif data.get("do") != "beat":
                await self.obey(self.table, data)
        except NoSuchTable:
            await self.drop(NO_SUCH_TABLE)
        except DatabaseError as error:
            logger.warning("A socket could not reach its table: %r", error)
            await self.drop(TRY_LATER)

    async def sit_down(self, signed: object) -> None:
        if (ticket := read_pass(signed)) is None:
            await self.drop(BAD_PASS)
            return
        self.players, self.language = ticket.players, ticket.language
        worker = current_worker()
        self.table = await worker.admit(ticket.code, self)
        await worker.greet(self.table, self)

    async def obey(self, table: LiveTable, data: dict[str, Any]) -> None:
        try:
            with translation.override(self.language):
                await table.run(parse_command(data, table.match.header), self.players)
        except Refused as refusal:
            with translation.override(self.language):
                await self.push(encode({"type": "refused", **explain(refusal)}))
            await self.push(table.snapshot(self.language))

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
            await self.close(code)


def _decode(text: str | None) -> dict[str, Any]:
    """The message's fields. Anything unreadable has none, and so is refused as malformed."""
    if text is None or len(text) > MAX_MESSAGE_LENGTH:
        return {}
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
