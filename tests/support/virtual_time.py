"""Event loops that run only when asked, on a clock that moves only when told."""

import asyncio
import math
import selectors
import time

from django.db import connections

# Real seconds. Only a thread that hangs takes this long.
PATIENCE = 60


class Clock:
    """Stands in for `time.time` and `time.monotonic`, and drives any number of loops."""

    def __init__(self):
        self.loops = []
        self.now = math.ceil(time.monotonic())
        self.epoch = math.ceil(time.time()) - self.now

    def monotonic(self):
        return self.now

    def time(self):
        return self.epoch + self.now

    def settle(self):
        """Does all that can be done without time passing. Returns the wait for the next timer."""
        return min((loop.run_until_idle() for loop in self.loops), default=math.inf)

    def advance(self, seconds):
        """Stops at each timer on the way, so that everything happens at its own moment."""
        end = self.now + seconds
        while (due := self.now + self.settle()) <= end:
            self.now = due
        self.now = end


class Loop(asyncio.SelectorEventLoop):
    """Threads are real. Their work takes no time, because the loop is not idle until it is done."""

    def __init__(self):
        self.executors, self.jobs, self.next_timer = set(), set(), math.inf
        super().__init__(_Selector(self))

    def run_in_executor(self, executor, function, *args):
        job = super().run_in_executor(executor, function, *args)
        self.executors.add(executor)
        self.jobs.add(job)
        job.add_done_callback(self.jobs.discard)
        return job

    def run_until_idle(self):
        self.run_forever()
        return self.next_timer

    def shut_down(self):
        # A task that is cancelled may start another as it ends.
        while tasks := asyncio.all_tasks(self):
            for task in tasks:
                task.cancel()
            self.run_until_idle()
        for executor in self.executors - {None}:
            executor.submit(connections.close_all).result()
            executor.shutdown()
        self.close()


class _Selector(selectors.DefaultSelector):
    """Stops the loop where it would have slept."""

    def __init__(self, loop):
        super().__init__()
        self.loop = loop

    def select(self, timeout=None):
        if timeout == 0:
            return super().select(0)
        if self.loop.jobs:
            events = super().select(PATIENCE)
            assert events, "A thread has hung."
            return events
        self.loop.next_timer = math.inf if timeout is None else timeout
        self.loop.stop()
        return []
