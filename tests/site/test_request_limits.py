"""The limits of `serve` on one HTTP connection, with no network and a clock of the test's own."""

import json
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from twisted.internet import defer, task
from twisted.internet.testing import StringTransport
from twisted.web.http import Request

from arcade.server import bodies, http
from arcade.server.bodies import SMALL_BYTES, UPLOAD_BYTES
from tests.support.cataloguing import LISTINGS

ADD, CHANGE = f"{LISTINGS}add/", f"{LISTINGS}1/change/?_changelist_filters=q"
CHUNKED, EXPECT = "Transfer-Encoding: chunked", "Expect: 100-continue"


class Transport(StringTransport):
    is_aborted = False

    def loseWriteConnection(self):
        pass

    def abortConnection(self):
        self.is_aborted = True


class Connection:
    def __init__(self):
        self.clock, self.transport, self.handled = task.Clock(), Transport(), []
        self.channel = http.LimitedChannel()
        self.channel.callLater, self.channel.requestFactory = self.clock.callLater, self.request
        self.channel.makeConnection(self.transport)
        self.send = self.channel.dataReceived

    def request(self, *args):
        self.last = request = Request(*args)
        request.process = lambda: (self.handled.append(request.content.read()), request.finish())
        return request

    def post(self, path, *headers, length=None, client=None):
        lines = [f"POST {path} HTTP/1.1", *headers]
        lines += [f"Content-Length: {length}"] if length else []
        lines += [f"Cookie: sessionid={client.session.session_key}"] if client else []
        self.send("\r\n".join([*lines, "", ""]).encode())

    @property
    def text(self):
        return self.transport.value().decode()

    @property
    def statuses(self):
        return [int(each[:3]) for each in self.text.split("HTTP/1.1 ")[1:]]


@pytest.fixture
def line():
    return Connection()


@pytest.fixture(autouse=True)
def thread(monkeypatch):
    """Calling it does the work that was handed to a thread."""
    work = defer.Deferred()
    monkeypatch.setattr(http, "deferToThread", lambda call: work.addCallback(lambda _: call()))
    monkeypatch.setattr(bodies, "connections", SimpleNamespace(close_all=lambda: None))
    return lambda: work.callback(None)


@pytest.mark.parametrize("headers", [(), (EXPECT,)])
@pytest.mark.parametrize("path", ["/nowhere/", "/games/ludo/play/", LISTINGS, "/%ff%00"])
def test_a_long_body_is_refused_by_its_head_and_then_dropped(line, path, headers):
    line.post(path, "Accept: application/json", *headers, length=SMALL_BYTES + 1)
    assert line.statuses == [413]
    line.send(bytes(SMALL_BYTES + 1) + b"GET / HTTP/1.1\r\n\r\n")
    assert json.loads(line.text.partition("\r\n\r\n")[2])["refused"]["code"] == "too_large"
    assert (line.last.content.tell(), line.handled, line.transport.is_aborted) == (0, [], False)
    line.clock.advance(http.CLOSING_SECONDS)
    assert line.transport.is_aborted


def test_bodies_within_the_limit_pass_one_after_another(line):
    for _ in range(2):
        line.post("/", EXPECT, length=SMALL_BYTES)
        line.send(bytes(SMALL_BYTES))
        line.post("/", CHUNKED)
        line.send(b"2\r\nab\r\n0\r\n\r\n")
        line.clock.advance(http.REQUEST_SECONDS)
    assert line.statuses == [100, 200, 200] * 2
    assert line.handled == [bytes(SMALL_BYTES), b"ab"] * 2


@pytest.mark.parametrize(
    "chunks",
    [
        [b"400\r\n" + bytes(1024) + b"\r\n"] * 300,
        [b"1;" + b"x" * 1000 + b"\r\na\r\n"] * 300,
        [b"50000\r\n" + bytes(0x50000) + b"\r\n0\r\n\r\n"],
    ],
    ids=["content", "framing", "whole"],
)
def test_chunks_are_counted(line, chunks):
    line.post("/", CHUNKED)
    for chunk in chunks:
        line.send(chunk)
    assert (line.statuses, line.handled) == ([413], [])


@pytest.mark.parametrize(("path", "may"), [(ADD, "add_listing"), (CHANGE, "change_listing")])
def test_an_editor_may_send_a_cover_and_take_longer(line, staff, thread, path, may):
    line.post(path, EXPECT, length=2 * SMALL_BYTES, client=staff(may))
    assert (line.statuses, line.transport.producerState) == ([], "paused")
    thread()
    assert (line.statuses, line.transport.producerState) == ([100], "producing")
    line.clock.advance(http.REQUEST_SECONDS)
    line.send(bytes(2 * SMALL_BYTES))
    line.post("/", length=2 * SMALL_BYTES)
    assert line.statuses == [100, 200, 413]


@pytest.mark.parametrize("may", [None, "view_listing", "change_listing"])
def test_nobody_else_may(line, staff, thread, may):
    line.post(ADD, EXPECT, length=2 * SMALL_BYTES, client=may and staff(may))
    thread()
    assert line.statuses == [413]
    assert "Sign in as someone who may edit listings" in line.text


def test_a_body_that_arrives_before_the_decision_has_the_small_limit(line, admin_client, thread):
    line.post(ADD, length=UPLOAD_BYTES, client=admin_client)
    line.send(bytes(SMALL_BYTES + 1))
    thread()
    assert (line.statuses, line.handled) == ([413], [])


def test_a_cover_far_over_the_limit_is_named(line, admin_client):
    line.post(ADD, "Accept-Language: es", length=UPLOAD_BYTES + 1, client=admin_client)
    assert line.statuses == [413]
    assert "Ese archivo pasa de 20 MB" in line.text


def test_an_upload_waits_for_the_database(line, thread, monkeypatch):
    def fail(request):
        raise OperationalError

    monkeypatch.setattr(bodies, "get_user", fail)
    line.post(ADD, length=UPLOAD_BYTES)
    thread()
    assert line.statuses == [503]


@pytest.mark.parametrize(
    "start", [b"GET /", b"GET / HTTP/1.1\r\nX: ", b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n"]
)
def test_a_trickle_does_not_put_off_the_deadline(line, start):
    line.send(start)
    for _ in range(4):
        assert line.statuses == []
        line.send(b"x")
        line.clock.advance(http.REQUEST_SECONDS / 4)
    assert line.statuses == [408]


def test_a_visitor_cannot_choose_the_sites_root_path(line):
    line.post("/", "Daphne-Root-Path: //other.test")
    assert not line.last.requestHeaders.hasHeader("Daphne-Root-Path")


def test_a_content_type_that_django_cannot_parse_is_refused(line):
    line.post("/", "Content-Type: text/plain; a*=nonsense''%ff", EXPECT)
    assert (line.statuses, line.handled) == ([400], [])


def test_a_long_head_is_refused(line):
    line.post("/", *[f"X-{n}: {'x' * 1000}" for n in range(17)])
    assert (line.statuses, line.handled) == ([400], [])


def test_answers_do_not_pile_up_for_a_client_that_never_reads(line):
    line.channel.pauseProducing()
    line.send(b"GET / HTTP/1.1\r\n\r\n" * 5)
    assert line.statuses == [200]
    line.clock.advance(http.REQUEST_SECONDS)
    assert line.transport.is_aborted
