"""Runs bots and hints on threads, and stops those of a host's game that take too long."""

import ctypes
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

from django.db import connections

from board_arcade import timing

from .contract.game import BoardGame
from .sharing import start_sharing

Result = TypeVar("Result")
Chooser = TypeVar("Chooser", bound=Callable[..., Any])

CHECK_SECONDS = 0.05
# A bot that gets less than this share of a core is taken to be asleep.
AWAKE_SHARE = 0.05

_quick: set[Callable[..., Any]] = set()


def quick(choose: Chooser) -> Chooser:
    """Marks a `choose` that takes less time than waking a thread, so that a table calls it itself.

    The mark is on the function, so a subclass that brings its own bot gets a thread again.
    """
    _quick.add(choose)
    return choose


def chooses_quickly(game: BoardGame) -> bool:
    return getattr(game.choose, "__func__", None) in _quick


def interrupt(thread: threading.Thread) -> None:
    """Raises `SystemExit` in a thread, whose endless search would otherwise keep a core busy."""
    if thread.ident and thread.is_alive() and hasattr(ctypes, "pythonapi"):
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
        )


@cache
def thinker_for(game: BoardGame) -> Executor:
    return _Thinker(game)


class _Thinker(Executor):
    """Runs one game's bots in turn, because every busy thread slows the event loop a little."""

    def __init__(self, game: BoardGame) -> None:
        self.game = game
        self.queue = ThreadPoolExecutor(1, "board-arcade-bots", start_sharing)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        """Queues `fn`. The future fails with `TimeoutError` if a host's bot uses up its time."""
        code = self.game.choose, self.game.hint
        if all(str(each.__module__).startswith("board_arcade.") for each in code):
            # Our own searches end after a fixed number of positions, so they need no clock.
            return self.queue.submit(fn, *args, **kwargs)
        thought = _TimedThought(partial(fn, *args, **kwargs))
        self.queue.submit(thought.take_turn)
        return thought.answer


class _TimedThought:
    """One call of a host's bot, on a thread of its own so that it can be stopped."""

    def __init__(self, think: Callable[[], Any]) -> None:
        self.think = think
        self.answer: Future[Any] = Future()
        self.thread = threading.Thread(target=self._run, name="board-arcade-bot", daemon=True)
        self.stopping = threading.Lock()
        self.is_thinking = False
        self.cpu_time = time.process_time
        self.seconds_used = self.seconds_busy = 0.0

    def take_turn(self) -> None:
        if not self.answer.set_running_or_notify_cancel():
            return
        try:
            self.thread.start()
            self._wait_until_used(timing.BOT_TURN)
            if self.answer.done():
                # This bot may never have given way, so the tables get time to catch up.
                time.sleep(self.seconds_busy)
            else:
                # A slow bot thinks on beside the others, so that they need not wait for it.
                threading.Thread(target=self._stop_when_late, daemon=True).start()
        except RuntimeError as error:
            # The system has no thread to spare.
            self._fail(error)

    def _run(self) -> None:
        start_sharing()
        if hasattr(time, "pthread_getcpuclockid"):
            clock = time.pthread_getcpuclockid(threading.get_ident())
            self.cpu_time = partial(time.clock_gettime, clock)
        try:
            try:
                self.is_thinking = True
                result = self.think()
            finally:
                with self.stopping:
                    self.is_thinking = False
                self.seconds_busy = time.thread_time()
            with suppress(InvalidStateError):
                self.answer.set_result(result)
        except Exception as error:
            self._fail(error)
        except BaseException as error:
            self._fail(RuntimeError(f"The bot raised {error!r}."))
        finally:
            connections.close_all()

    def _wait_until_used(self, seconds: float) -> None:
        """Waits until the bot has answered, or has worked or slept for `seconds` in all."""
        while self.seconds_used < seconds and not self.answer.done():
            before = self._cpu_so_far()
            self.thread.join(CHECK_SECONDS)
            if before is not None and (after := self._cpu_so_far()) is not None:
                is_awake = after - before >= AWAKE_SHARE * CHECK_SECONDS
                self.seconds_used += after - before if is_awake else CHECK_SECONDS

    def _cpu_so_far(self) -> float | None:
        with self.stopping:
            return self.cpu_time() if self.is_thinking else None

    def _stop_when_late(self) -> None:
        self._wait_until_used(timing.BOT_LIMIT)
        self._fail(TimeoutError(f"The bot took more than {timing.BOT_LIMIT} seconds."))
        with self.stopping:
            if self.is_thinking:
                interrupt(self.thread)

    def _fail(self, error: Exception) -> None:
        with suppress(InvalidStateError):
            self.answer.set_exception(error)
