"""Runs bots on threads of their own, with a time limit.

docs/contributors/built-in-games.md explains the choices.
"""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

from django.db import connections

from board_arcade import timing

from .contract.game import BoardGame

Result = TypeVar("Result")
Chooser = TypeVar("Chooser", bound=Callable[..., Any])

_quick: set[Callable[..., Any]] = set()

# A busy thread keeps Python's lock for 5 ms by default, and one action asks for it dozens of times.
SWITCH_SECONDS = 0.00005


class Thinker(Executor):
    """One game's bots take turns, because every busy thread slows the event loop a little more."""

    def __init__(self) -> None:
        self.queue = ThreadPoolExecutor(1, "board-arcade-bots")

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        """The future fails with `TimeoutError` once `fn` has run for too long."""
        answer: Future[Result] = Future()
        self.queue.submit(_take_turn, partial(fn, *args, **kwargs), answer)
        return answer


def quick(choose: Chooser) -> Chooser:
    """Marks a `choose` that takes less time than waking a thread, so that a table calls it itself.

    The mark is on the function, so a subclass that brings its own bot gets a thread again.
    """
    _quick.add(choose)
    return choose


def chooses_quickly(game: BoardGame) -> bool:
    return getattr(game.choose, "__func__", None) in _quick


@cache
def thinker_for(game: BoardGame) -> Thinker:
    return Thinker()


def _take_turn(think: Callable[[], Result], answer: Future[Result]) -> None:
    if not answer.set_running_or_notify_cancel():
        return
    thought = _Thought(think, answer)
    try:
        thought.start()
        thought.join(timing.BOT_TURN)
        if not answer.done():
            # A slow bot thinks on beside the others, so that they need not wait for it.
            threading.Thread(target=thought.stop_when_late, daemon=True).start()
    except RuntimeError as error:
        # The system has no thread to spare.
        thought.fail(error)


class _Thought(threading.Thread):
    def __init__(self, think: Callable[[], Any], answer: Future[Any]) -> None:
        super().__init__(name="board-arcade-bot", daemon=True)
        self.think, self.answer = think, answer
        self.is_thinking = False
        self.stopping = threading.Lock()

    def run(self) -> None:
        try:
            with _quick_switching:
                result = self._think_until_stopped()
            with suppress(InvalidStateError):
                self.answer.set_result(result)
        except Exception as error:
            self.fail(error)
        except BaseException as error:
            self.fail(RuntimeError(f"The bot raised {error!r}."))
        finally:
            connections.close_all()

    def _think_until_stopped(self) -> Any:
        try:
            with self.stopping:
                # On a very busy machine the time may be up already, and nothing would stop it.
                self.is_thinking = not self.answer.done()
            return self.think() if self.is_thinking else None
        finally:
            with self.stopping:
                self.is_thinking = False

    def stop_when_late(self) -> None:
        self.join(timing.BOT_LIMIT - timing.BOT_TURN)
        self.fail(TimeoutError(f"The bot took more than {timing.BOT_LIMIT} seconds."))
        with self.stopping:
            if self.is_thinking and self.ident and hasattr(ctypes, "pythonapi"):
                # Raises inside the thread. An endless search would otherwise use a core for good.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.ident), ctypes.py_object(SystemExit)
                )

    def fail(self, error: Exception) -> None:
        with suppress(InvalidStateError):
            self.answer.set_exception(error)


class _QuickSwitching:
    """Shortens the process's switch interval while any bot thinks, and then puts it back."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.bots = 0
        self.usual = 0.0

    def __enter__(self) -> None:
        with self.lock:
            self.bots += 1
            if self.bots == 1:
                self.usual = sys.getswitchinterval()
                sys.setswitchinterval(min(self.usual, SWITCH_SECONDS))

    def __exit__(self, *error: object) -> None:
        with self.lock:
            self.bots -= 1
            if self.bots == 0:
                sys.setswitchinterval(self.usual)


_quick_switching = _QuickSwitching()
