"""A browser's side of the socket protocol, without the browser."""

import json
import re
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from .following import Follower
from .servers import wait_until

CSRF = "x" * 32


def open_socket(server, path):
    url = server.url.replace("http", "ws") + path
    return connect(url, proxy=None, ping_interval=None, open_timeout=30, close_timeout=1)


def fetch(server, path, guest=None, **fields):
    """GET, or POST if there are `fields`."""
    cookies = [f"csrftoken={CSRF}", *(["{name}={value}".format(**guest.cookie)] if guest else [])]
    headers = {"Cookie": "; ".join(cookies), "X-CSRFToken": CSRF}
    request = Request(server.url + path, urlencode(fields).encode() or None, headers)
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        return response.read().decode()


def request(server, path, guest=None, headers=None, **fields):
    """Like `fetch`, but gives the response whatever its status, with its body as `text`."""
    cookies = [f"csrftoken={CSRF}", *(["{name}={value}".format(**guest.cookie)] if guest else [])]
    usual = {
        "Cookie": "; ".join(cookies),
        "X-CSRFToken": CSRF,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    method, body = "POST" if fields else "GET", urlencode(fields) or None
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request(method, path, body, {**usual, **(headers or {})})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def post_command(server, match, guest, **fields):
    """The status and the answer."""
    path = f"/tables/{match.header.code}/act/"
    response = request(server, path, guest, {"Accept": "application/json"}, **fields)
    assert response.status != 500, server.output()
    return response.status, json.loads(response.text)


class BaseTab:
    """Keeps all that it is sent, with plays as whole states. Answers heartbeats unless silent."""

    def __init__(self):
        self.messages, self.read, self.is_silent = [], 0, False
        self.follower = Follower()

    def send_frame(self, frame):
        raise NotImplementedError

    def wait_for(self, condition):
        raise NotImplementedError

    def hear(self, message):
        is_news = message["type"] in ("state", "plays")
        self.messages += self.follower.take(message) if is_news else [message]
        if message["type"] == "beat" and not self.is_silent:
            self.send(do="beat", word=message["word"])

    def send(self, **fields):
        self.send_frame(json.dumps(fields))

    def expect(self, kind="state", **fields):
        """The next message with these fields. Earlier ones are passed over."""
        wanted = {"type": kind, **fields}.items()

        def found():
            while self.read < len(self.messages):
                self.read += 1
                if wanted <= (message := self.messages[self.read - 1]).items():
                    return message
            return None

        return self.wait_for(found)

    def refusal(self, **fields):
        self.send(**fields)
        return self.expect("refused")["code"]

    def settle(self):
        """The current state, once the server has dealt with everything sent so far."""
        assert self.refusal(do="nothing") == "malformed"
        return self.expect()


class Tab(BaseTab):
    """A socket to a real server."""

    def __init__(self, server, code):
        super().__init__()
        self.socket = open_socket(server, f"/tables/{code}/arcade-socket/").__enter__()
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def _listen(self):
        with suppress(ConnectionClosed):
            for text in self.socket:
                self.hear(json.loads(text))

    def send_frame(self, frame):
        self.socket.send(frame)

    def wait_for(self, condition):
        return wait_until(condition, seconds=60)

    def close_code(self):
        wait_until(lambda: not self.listener.is_alive(), seconds=90)
        return self.socket.close_code

    def close(self):
        self.socket.close()
        self.listener.join()


def pass_in(page):
    return re.search(r'"pass": "([^"]+)"', page)[1]


def pass_for(server, code, guest):
    return pass_in(fetch(server, f"/tables/{code}/part/", guest))
