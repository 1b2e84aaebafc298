"""The browsers that are connected to one table, and the messages that keep them up to date."""

import asyncio
import time
from typing import Any, Protocol

from django.utils import translation

from board_arcade import timing
from board_arcade.display.match_view import Known, News
from board_arcade.display.naming import is_onlooker
from board_arcade.engine.contract.rules import Refused
from board_arcade.matches.sight import SPECTATOR, Sight, sight_of
from board_arcade.matches.state import Match
from board_arcade.players.identity import Players
from board_arcade.players.passes import Pass

from .messages import BROKEN_TABLE, SILENT, encode

Audience = tuple[str, bool, Sight]
"""A language, whether its readers are onlookers at a solo match, and whose hand they may see."""


class Screen(Protocol):
    """A connected browser."""

    admitted_by: Pass
    players: Players
    language: str
    heard_at: float

    async def push(self, text: str) -> None: ...

    async def refuse(self, refusal: Refused) -> None: ...

    def drop(self, code: int) -> None: ...


class Screens:
    def __init__(self) -> None:
        self.all: list[Screen] = []
        self.players: Players = frozenset()
        self.known: dict[Audience, Known] = {}
        """What each audience was last told, against which the next plays are measured."""

    def add(self, screen: Screen) -> None:
        self.all.append(screen)
        self.players |= screen.players

    def remove(self, screen: Screen) -> None:
        self.all.remove(screen)
        self.players = frozenset().union(*(other.players for other in self.all))

    def close(self) -> None:
        """Drops them all because the table cannot be shown. Each page then asks why over HTTP."""
        for screen in self.all:
            screen.drop(BROKEN_TABLE)

    async def show(self, match: Match, screen: Screen) -> None:
        """Sends one screen the whole state."""
        news = self._news(match, _audience_of(match, screen), None, None)
        await _push(_texts(news, [screen]))

    async def tell(self, before: Match, match: Match) -> None:
        """Sends every screen what has happened since `before`."""
        audiences: dict[Audience, list[Screen]] = {}
        for screen in self.all:
            audiences.setdefault(_audience_of(match, screen), []).append(screen)
        told, self.known, texts = self.known, {}, []
        worded: dict[tuple[str, bool], News] = {}
        for audience, screens in audiences.items():
            known = told.get(audience) or Known(before.version, before.actions)
            news = self._news(match, audience, known, worded.get(audience[:2]))
            worded[audience[:2]] = news
            texts += _texts(news, screens)
        # The tables of one commit all word their news before any sends it. Each send wakes another
        # process, and work that is done in between takes half as long again.
        await asyncio.sleep(0)
        await _push(texts)

    def _news(
        self, match: Match, audience: Audience, known: Known | None, like: News | None
    ) -> News:
        language, onlooker, sight = audience
        # The table's task has a context of its own, so this affects nothing else.
        if translation.get_language() != language:
            translation.activate(language)
        news = News(match, time.time(), onlooker, known, sight, like)
        self.known[audience] = news.known
        return news

    async def send(self, message: dict[str, Any]) -> None:
        text = encode(message)
        await _push([(screen, text) for screen in self.all])


def _texts(news: News, screens: list[Screen]) -> list[tuple[Screen, str]]:
    public, texts = "", []
    for screen in screens:
        if (view := news.view_for(screen.players)) is news.public:
            texts.append((screen, public := public or encode(view)))
        else:
            texts.append((screen, encode(view)))
    return texts


def _audience_of(match: Match, screen: Screen) -> Audience:
    sight = sight_of(match, screen.players) if match.setup.hides else SPECTATOR
    return screen.language, is_onlooker(match, screen.players), sight


async def _push(texts: list[tuple[Screen, str]]) -> None:
    """Sends each text, and drops a screen that blocks so that the rest get theirs."""
    waiting = texts[::-1]
    while waiting:
        try:
            async with asyncio.timeout(timing.SEND):
                while waiting:
                    screen, text = waiting.pop()
                    await screen.push(text)
        except TimeoutError:
            screen.drop(SILENT)
