"""A slow line on loopback."""

import re
import socket
import socketserver
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


class Relay(socketserver.ThreadingTCPServer):
    """Holds every byte for half of `round_trip`, and a new connection for a whole one more."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.target = ("127.0.0.1", port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.round_trip = 0
        # When the browser sent each HTTP request, in seconds since the epoch.
        self.requests = []

    def __enter__(self):
        _start(self.serve_forever)
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def finish_request(self, browser, address):
        connected_at = time.time() + self.round_trip
        with socket.create_connection(self.target) as server:
            for each in (browser, server):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            up, down = SimpleQueue(), SimpleQueue()
            _start(self._read, browser, up, connected_at)
            _start(self._read, server, down, connected_at)
            _start(_write, server, up)
            _write(browser, down)

    def _read(self, source, line, connected_at):
        with suppress(OSError):
            while data := source.recv(65536):
                if re.match(rb"(GET|POST) /", data):
                    self.requests.append(time.time())
                line.put((max(time.time(), connected_at) + self.round_trip / 2, data))
        line.put(None)


def _start(job, *arguments):
    threading.Thread(target=job, args=arguments, daemon=True).start()


def _write(sink, line):
    with suppress(OSError):
        for due, data in iter(line.get, None):
            time.sleep(max(0, due - time.time()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
