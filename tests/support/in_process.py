"""Workers and their sockets inside the test's own process, on a virtual clock."""

import asyncio
import json

from asgiref.testing import ApplicationCommunicator
from django.core.handlers.asgi import ASGIHandler

from board_arcade.asgi import with_arcade
from board_arcade.players.passes import Pass

from .sockets import BaseTab, pass_in
from .virtual_time import Loop
from .visiting import client_of, path_of


class Worker:
    """The arcade keeps a worker for each event loop, so a new loop is a new worker."""

    def __init__(self, clock):
        self.clock, self.loop, self.tabs = clock, Loop(), []
        self.application = with_arcade(ASGIHandler())
        clock.loops.append(self.loop)

    def connect(self, match):
        """A socket that has not shown its pass."""
        self.tabs.append(tab := Tab(self, path_of(match, "arcade-socket")))
        return tab

    def enter(self, match, guest=None):
        """Sends a pass. Like all that is sent, it is not read until the test looks for a result."""
        tab = self.connect(match)
        tab.send(**{"pass": self.pass_for(match, guest)})
        return tab

    def pass_for(self, match, guest):
        return Pass(match.header.code, guest.players if guest else frozenset(), "en").sign()

    def sit(self, match, guest=None, language="en"):
        """Gets in with the pass from the table's page, as a guest or as a stranger."""
        page = client_of(guest).get(path_of(match, "part"), headers={"Accept-Language": language})
        tab = self.connect(match)
        tab.send(**{"pass": pass_in(page.text)})
        tab.settle()
        return tab

    def kill(self):
        """It never runs again, so it cannot tidy up."""
        self.clock.loops.remove(self.loop)

    def shut_down(self):
        self.loop.shut_down()
        for tab in self.tabs:
            if not tab.task.cancelled():
                tab.task.result()


class Tab(BaseTab):
    def __init__(self, worker, path):
        super().__init__()
        self.clock, self.application = worker.clock, worker.application
        self.closed_with = None
        self.ignores_closing = False
        self.is_stuck = False
        """Whether sending to it blocks, as on a server that waits for a slow reader."""
        self.socket = ApplicationCommunicator(self._serve, {"type": "websocket", "path": path})
        self._deliver("connect")
        self.listener = worker.loop.create_task(self._listen())

    async def _serve(self, scope, receive, send):
        async def send_unless_stuck(message):
            if self.is_stuck and message["type"] == "websocket.send":
                await asyncio.Event().wait()
            await send(message)

        await self.application(scope, receive, send_unless_stuck)

    async def _listen(self):
        self.task = self.socket.future
        assert (await self.socket.receive_output(None))["type"] == "websocket.accept"
        while (event := await self.socket.receive_output(None))["type"] == "websocket.send":
            self.hear(json.loads(event["text"]))
        self.closed_with = event["code"]
        if not self.ignores_closing:
            self._deliver("disconnect", code=self.closed_with)

    def _deliver(self, kind, **fields):
        self.socket.input_queue.put_nowait({"type": f"websocket.{kind}", **fields})

    def send_frame(self, frame):
        self._deliver("receive", **{"bytes" if isinstance(frame, bytes) else "text": frame})

    def wait_for(self, condition):
        self.clock.settle()
        result = condition()
        assert result, f"The worker is idle. It sent {self.messages[-3:]}, {self.closed_with}."
        return result

    def close_code(self):
        """None while the socket is open."""
        self.clock.settle()
        return self.closed_with

    def close(self):
        self._deliver("disconnect", code=1001)
        self.clock.settle()
