"""`with_arcade(queue_requests=True)`, on a virtual clock."""

import asyncio
import threading
import time
from contextvars import ContextVar

import pytest
from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.utils import translation

from board_arcade import timing
from board_arcade.asgi import with_arcade
from board_arcade.web.queueing import AT_ONCE, RequestQueue
from tests.support.servers import wait_until
from tests.support.virtual_time import Clock, Loop

TENANT = ContextVar("tenant", default=None)


class Site:
    """Its requests last until `finish`. Like Django, it asks for a thread for each."""

    def __init__(self, clock, loop):
        self.clock, self.loop = clock, loop
        self.begun, self.threads, self.languages = [], set(), []
        self.tenants = []
        self.may_end = asyncio.Event()
        self.application = with_arcade(self.serve, queue_requests=True)

    async def serve(self, scope, receive, send):
        async with ThreadSensitiveContext():
            self.begun.append(scope["path"])
            await sync_to_async(self.view)()
            await self.may_end.wait()
            assert scope["path"] != "/broken/"

    def view(self):
        self.threads.add(threading.current_thread())
        self.languages.append(translation.get_language())
        self.tenants.append(TENANT.get())
        translation.activate("es")

    async def outer_middleware(self, path):
        TENANT.set(path)
        await self.application({"type": "http", "path": path}, None, asyncio.Queue().put)

    def ask(self, *paths):
        tasks = [self.loop.create_task(self.outer_middleware(path)) for path in paths]
        self.clock.settle()
        return tasks

    def finish(self, tasks):
        self.may_end.set()
        wait_until(lambda: self.clock.settle() and all(task.done() for task in tasks))


@pytest.fixture
def site(monkeypatch):
    clock, loop = Clock(), Loop()
    monkeypatch.setattr(time, "monotonic", clock.monotonic)
    clock.loops.append(loop)
    yield Site(clock, loop)
    loop.close()


CROWD = [f"/{number}/" for number in range(30)]


def test_a_crowd_is_served_in_order_a_few_at_a_time(site):
    tasks = site.ask(*CROWD)
    assert site.begun == CROWD[:AT_ONCE]
    site.finish(tasks)
    assert site.begun == CROWD
    assert set(site.languages) == {"en"}


@pytest.mark.parametrize("path", ["/arcade/tables/ABCDEFGH23/act/", "/health/"])
def test_players_and_monitors_do_not_wait_behind_a_crowd(site, path):
    tasks = site.ask(*CROWD, path)
    assert site.begun == [*CROWD[:AT_ONCE], path]
    site.finish(tasks)


def test_slow_requests_hold_nobody_up_and_their_threads_end(site):
    tasks = site.ask(*CROWD)
    site.clock.advance(timing.REQUEST_TURN * len(CROWD) / AT_ONCE)
    assert (site.begun, len(site.threads)) == (CROWD, len(CROWD))
    site.finish(tasks)
    wait_until(lambda: not any(each.is_alive() for each in site.threads))


def test_views_see_what_outer_middleware_has_set(site):
    site.finish(site.ask(*CROWD))
    assert sorted(site.tenants) == sorted(CROWD)


def test_nobody_waits_for_work_that_a_view_has_left_running(monkeypatch):
    monkeypatch.setattr(timing, "REQUEST_TURN", 3600)
    may_end, background = threading.Event(), []

    async def django(scope, receive, send):
        async with ThreadSensitiveContext():
            await sync_to_async(translation.get_language)()
            background.append(asyncio.create_task(sync_to_async(may_end.wait)()))
            await asyncio.sleep(0)
            await send({"type": "http.response.start"})

    async def visit_in_turn():
        queue, answers, requests = RequestQueue(django), asyncio.Queue(), []
        try:
            for path in CROWD:
                requests.append(asyncio.create_task(queue({"path": path}, None, answers.put)))
                await asyncio.wait_for(answers.get(), 60)
            assert [work.done() for work in background] == [False] * len(CROWD)
        finally:
            may_end.set()
        await asyncio.gather(*requests, *background)

    asyncio.run(visit_in_turn())


def test_requests_that_fail_or_are_cancelled_give_their_turn_back(site):
    tasks = site.ask(*CROWD[:4], *["/broken/"] * 4, "/last/")
    for task in tasks[:4]:
        task.cancel()
    site.finish(tasks)
    assert [type(task.exception()) for task in tasks[4:]] == [AssertionError] * 4 + [type(None)]
