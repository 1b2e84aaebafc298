"""One connection to uvicorn as `serve` sets it up, with no network and the test's own clock."""

import asyncio

from uvicorn.server import ServerState

from arcade.server.on_uvicorn import configuration


class Transport(asyncio.Transport):
    """Its client reads nothing, so only `abort` ends the connection."""

    is_paused = is_aborted = is_closed = False

    def __init__(self, loop):
        super().__init__({"peername": ("127.0.0.1", 50_000), "sockname": ("127.0.0.1", 80)})
        self.loop, self.written = loop, b""

    def set_protocol(self, protocol):
        self.protocol = protocol

    def write(self, data):
        self.written += data

    def value(self):
        return self.written

    def pause_reading(self):
        self.is_paused = True

    def resume_reading(self):
        self.is_paused = False

    def close(self):
        self.is_closed = True

    def is_closing(self):
        return self.is_closed

    def abort(self):
        if not self.is_aborted:
            self.is_aborted = self.is_closed = True
            self.loop.call_soon(self.protocol.connection_lost, None)


class Wire:
    def __init__(self, application):
        self.now, self.errors, self.state = 0, [], ServerState()
        self.loop = asyncio.new_event_loop()
        self.loop.time = lambda: self.now
        self.loop.set_exception_handler(lambda loop, error: self.errors.append(error))
        self.transport = Transport(self.loop)
        config = configuration(application)
        config.load()
        self.transport.set_protocol(config.http_protocol_class(config, self.state, {}, self.loop))
        self.transport.protocol.connection_made(self.transport)

    def send(self, *reads):
        for data in reads:
            self.loop.call_soon(lambda data=data: self.transport.protocol.data_received(data))
        self.advance(0)

    def advance(self, seconds):
        """Moves the clock, and then runs the loop until it has nothing to do."""
        self.now += seconds
        self.loop.run_until_complete(asyncio.sleep(0))
        while self.loop._ready:
            self.loop.run_until_complete(asyncio.sleep(0))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.transport.abort()
        self.advance(0)
        self.loop.close()
        assert (self.errors, self.state.tasks, self.state.connections) == ([], set(), set())
