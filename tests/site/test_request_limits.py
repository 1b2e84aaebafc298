"""The limits of `serve` on one HTTP connection, with no network and a clock of the test's own."""

import asyncio
import json
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from django.db import OperationalError
from django.utils import translation
from twisted.internet import defer, task
from twisted.internet.testing import StringTransport
from twisted.web.http import Request

from arcade.server import limits, on_daphne
from arcade.server.limits import SMALL_BYTES, UPLOAD_BYTES
from board_arcade.web.markdown import MAX_LENGTH
from board_arcade.web.pictures import MAX_BYTES
from tests.support.cataloguing import LISTINGS
from tests.support.uvicorn_wire import Wire

ADD, CHANGE = f"{LISTINGS}add/", f"{LISTINGS}1/change/?_changelist_filters=q"
CHUNKED, EXPECT = "Transfer-Encoding: chunked", "Expect: 100-continue"
GET = b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"


class Transport(StringTransport):
    is_aborted = False

    def loseWriteConnection(self):
        pass

    def abortConnection(self):
        self.is_aborted = True

    def is_closing(self):
        return self.is_aborted

    @property
    def is_paused(self):
        return self.producerState == "paused"


class Client:
    def post(self, path, *headers, length=None, client=None):
        lines = [f"POST {path} HTTP/1.1", "Host: a", *headers]
        lines += [f"Content-Length: {length}"] if length else []
        lines += [f"Cookie: sessionid={client.session.session_key}"] if client else []
        self.send("\r\n".join([*lines, "", ""]).encode())

    @property
    def text(self):
        return self.transport.value().decode()

    @property
    def statuses(self):
        return [int(each[:3]) for each in self.text.split("HTTP/1.1 ")[1:]]


class ToDaphne(Client):
    def __init__(self, monkeypatch):
        self.clock, self.transport, self.handled = task.Clock(), Transport(), []
        self.channel = on_daphne.LimitedChannel()
        self.channel.callLater, self.channel.requestFactory = self.clock.callLater, self.request
        self.channel.makeConnection(self.transport)
        self.send, self.advance = self.channel.dataReceived, self.clock.advance
        self.stop_reading = self.channel.pauseProducing
        self.work = work = defer.Deferred()
        monkeypatch.setattr(
            on_daphne, "deferToThread", lambda call: work.addCallback(lambda _: call())
        )

    def request(self, *args):
        self.last = request = Request(*args)
        request.process = lambda: (self.handled.append(request.content.read()), request.finish())
        return request

    def run_thread(self):
        self.work.callback(None)

    def stored_bytes(self):
        return self.last.content.tell()


class ToUvicorn(Client, Wire):
    def __init__(self, monkeypatch):
        super().__init__(self.answer)
        self.handled, self.languages, self.may_answer = [], [], asyncio.Event()
        self.may_answer.set()
        monkeypatch.setattr(asyncio, "to_thread", self.to_thread)

    async def answer(self, scope, receive, send):
        self.scope = scope
        self.languages.append(translation.get_language())
        translation.activate("es")
        self.handled.append((await receive())["body"])
        # Django listens for the client's leaving like this.
        self.leaving = asyncio.create_task(receive())
        await self.may_answer.wait()
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})

    def to_thread(self, call):
        self.call, self.work = call, self.loop.create_future()
        return self.work

    def run_thread(self):
        try:
            self.work.set_result(self.call())
        except OperationalError as error:
            self.work.set_exception(error)
        self.advance(0)

    def stored_bytes(self):
        return len(self.transport.protocol.cycle.body)


@pytest.fixture
def daphne(monkeypatch):
    return ToDaphne(monkeypatch)


@pytest.fixture
def uvicorn(monkeypatch):
    with ToUvicorn(monkeypatch) as line:
        yield line


@pytest.fixture(params=["daphne", "uvicorn"])
def line(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(autouse=True)
def keep_the_database_open(monkeypatch):
    monkeypatch.setattr(limits, "connections", SimpleNamespace(close_all=lambda: None))


@pytest.mark.parametrize("headers", [(), (EXPECT,)])
@pytest.mark.parametrize("path", ["/nowhere/", "/games/ludo/play/", LISTINGS, "/%ff%00"])
def test_a_long_body_is_refused_by_its_head_and_then_dropped(line, path, headers):
    line.post(path, "Accept: application/json", *headers, length=SMALL_BYTES + 1)
    assert line.statuses == [413]
    line.send(bytes(SMALL_BYTES))
    assert (line.stored_bytes(), line.transport.is_closing()) == (0, False)
    line.send(b"\0" + GET)
    assert json.loads(line.text.partition("\r\n\r\n")[2])["refused"]["code"] == "too_large"
    line.advance(limits.CLOSING_SECONDS)
    assert (line.stored_bytes(), line.handled, line.transport.is_closing()) == (0, [], True)


def test_a_refused_body_that_never_ends_is_cut_off(line):
    line.post("/", length=2**40)
    for _ in range(3):
        assert not line.transport.is_closing()
        line.send(bytes(1000))
        line.advance(limits.CLOSING_SECONDS / 3)
    assert line.transport.is_closing()


def test_bodies_within_the_limit_pass_one_after_another(line):
    for _ in range(2):
        line.post("/", EXPECT, length=SMALL_BYTES)
        line.send(bytes(SMALL_BYTES))
        line.post("/", CHUNKED)
        line.send(b"2\r\nab\r\n0\r\n\r\n")
        # A second more would close the connection as idle.
        line.advance(limits.REQUEST_SECONDS - 1)
    line.advance(1)
    assert line.statuses == [100, 200, 200] * 2
    assert line.handled == [bytes(SMALL_BYTES), b"ab"] * 2


@pytest.mark.parametrize(
    "chunks",
    [
        [b"400\r\n" + bytes(1024) + b"\r\n"] * 300,
        [b"50000\r\n" + bytes(0x50000) + b"\r\n0\r\n\r\n"],
    ],
    ids=["content", "whole"],
)
def test_chunks_are_counted(line, chunks):
    line.post("/", CHUNKED)
    for chunk in chunks:
        line.send(chunk)
    assert (line.statuses, line.handled) == ([413], [])


def test_daphne_counts_the_framing_of_chunks_too(daphne):
    daphne.post("/", CHUNKED)
    for _ in range(300):
        daphne.send(b"1;" + b"x" * 1000 + b"\r\na\r\n")
    assert (daphne.statuses, daphne.handled) == ([413], [])


@pytest.mark.parametrize(("path", "may"), [(ADD, "add_listing"), (CHANGE, "change_listing")])
def test_an_editor_may_send_a_cover_and_take_longer(line, staff, path, may):
    line.post(path, EXPECT, length=2 * SMALL_BYTES, client=staff(may))
    assert line.statuses == []
    line.run_thread()
    assert (line.statuses, line.transport.is_paused) == ([100], False)
    line.advance(limits.REQUEST_SECONDS)
    line.send(bytes(2 * SMALL_BYTES))
    line.post("/", length=2 * SMALL_BYTES)
    assert line.statuses == [100, 200, 413]


@pytest.mark.parametrize(("may", "status"), [("change_look", 100), ("change_listing", 413)])
@pytest.mark.parametrize(("prefix", "page"), [("", "1/change"), ("/games", "preview")])
def test_the_looks_editor_may_send_three_pictures(line, staff, settings, prefix, page, may, status):
    settings.FORCE_SCRIPT_NAME = prefix
    path = f"{prefix}/admin/board_arcade/look/{page}/"
    line.post(path, EXPECT, length=3 * MAX_BYTES + SMALL_BYTES, client=staff(may))
    line.run_thread()
    assert line.statuses == [status]


@pytest.mark.parametrize(("page", "may"), [("add", "add_page"), ("1/change", "change_page")])
def test_a_pages_editor_may_send_its_longest_text_in_ten_languages(line, staff, page, may):
    length = 10 * len(quote("ह" * MAX_LENGTH))
    line.post(f"/admin/arcade_pages/page/{page}/", EXPECT, length=length, client=staff(may))
    line.run_thread()
    assert line.statuses == [100]


@pytest.mark.parametrize("may", [None, "view_listing", "change_listing"])
def test_nobody_else_may(line, staff, may):
    line.post(ADD, EXPECT, length=2 * SMALL_BYTES, client=may and staff(may))
    line.run_thread()
    assert line.statuses == [413]
    assert "Sign in as someone who may save this form" in line.text


def test_reading_stops_until_an_upload_is_allowed(line, admin_client):
    line.post(ADD, length=UPLOAD_BYTES, client=admin_client)
    line.send(bytes(SMALL_BYTES // 2))
    assert line.transport.is_paused
    line.run_thread()
    assert not line.transport.is_paused


def test_a_body_that_arrives_before_the_decision_has_the_small_limit(daphne, admin_client):
    daphne.post(ADD, length=UPLOAD_BYTES, client=admin_client)
    daphne.send(bytes(SMALL_BYTES + 1))
    daphne.run_thread()
    assert (daphne.statuses, daphne.handled) == ([413], [])


def test_a_cover_far_over_the_limit_is_named(line, admin_client):
    line.post(ADD, "Accept-Language: es", length=UPLOAD_BYTES + 1, client=admin_client)
    assert line.statuses == [413]
    assert "Ese archivo pasa de 20 MB" in line.text


def test_an_upload_waits_for_the_database(line, monkeypatch):
    def fail(request):
        raise OperationalError

    monkeypatch.setattr(limits, "get_user", fail)
    line.post(ADD, length=UPLOAD_BYTES)
    line.run_thread()
    assert line.statuses == [503]


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("daphne", b"GET /"),
        ("daphne", b"GET / HTTP/1.1\r\nX: "),
        ("daphne", b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n"),
        ("uvicorn", b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n"),
    ],
    indirect=["line"],
)
def test_a_trickle_does_not_put_off_the_deadline(line, start):
    line.send(start)
    for _ in range(4):
        assert line.statuses == []
        line.send(b"x")
        line.advance(limits.REQUEST_SECONDS / 4)
    assert line.statuses == [408]


def test_a_visitor_cannot_choose_the_sites_root_path(daphne):
    daphne.post("/", "Daphne-Root-Path: //other.test")
    assert not daphne.last.requestHeaders.hasHeader("Daphne-Root-Path")


def test_a_content_type_that_django_cannot_parse_is_refused(line):
    line.post("/", "Content-Type: text/plain; a*=nonsense''%ff", EXPECT)
    assert (line.statuses, line.handled) == ([400], [])


@pytest.mark.parametrize("headers", [(), ("Connection: Upgrade", "Upgrade: websocket")])
def test_a_long_head_is_refused(daphne, headers):
    daphne.post("/", *headers, *[f"X-{n}: {'x' * 1000}" for n in range(17)])
    assert (daphne.statuses, daphne.handled) == ([400], [])


def test_a_head_that_never_ends_is_refused(line):
    line.send(b"GET / HTTP/1.1\r\n" + b"X: %b\r\n" % (b"x" * 1000) * 17)
    assert line.statuses == [400]


def test_a_body_cannot_have_both_a_length_and_chunks(line):
    line.post(ADD, CHUNKED, length=2 * SMALL_BYTES)
    assert line.statuses == [400]


def test_an_upload_has_a_deadline_too(line, admin_client):
    line.post(ADD, length=2 * SMALL_BYTES, client=admin_client)
    line.run_thread()
    line.advance(limits.UPLOAD_SECONDS)
    assert (line.statuses, line.handled) == ([408], [])


def test_answers_do_not_pile_up_for_a_client_that_never_reads(daphne):
    daphne.stop_reading()
    daphne.send(GET * 5)
    assert daphne.statuses == [200]
    daphne.advance(limits.REQUEST_SECONDS)
    assert daphne.transport.is_aborted


def test_the_application_is_called_only_with_a_whole_body(line):
    line.post("/", length=4)
    line.send(b"ab")
    assert line.handled == []
    line.send(b"cd")
    assert line.handled == [b"abcd"]


def test_uvicorn_closes_a_connection_that_is_idle_after_a_request(uvicorn):
    uvicorn.send(GET)
    uvicorn.advance(limits.REQUEST_SECONDS - 1)
    assert not uvicorn.transport.is_closing()
    uvicorn.advance(1)
    assert (uvicorn.statuses, uvicorn.transport.is_closing()) == ([200], True)


def test_uvicorn_answers_requests_that_were_sent_ahead(uvicorn):
    uvicorn.may_answer.clear()
    uvicorn.send(GET * 3)
    uvicorn.advance(limits.UPLOAD_SECONDS)
    assert uvicorn.statuses == []
    uvicorn.may_answer.set()
    uvicorn.advance(0)
    assert uvicorn.statuses == [200] * 3


def test_under_uvicorn_a_request_inherits_nothing_from_the_one_before(uvicorn):
    uvicorn.send(GET * 2)
    assert uvicorn.languages == ["en", "en"]


def test_under_uvicorn_half_a_body_never_reaches_the_application(uvicorn):
    uvicorn.post("/", length=4)
    uvicorn.send(b"ab")
    uvicorn.transport.abort()
    uvicorn.advance(0)
    assert (uvicorn.statuses, uvicorn.handled) == ([], [])


def test_uvicorn_tells_the_application_when_the_client_leaves(uvicorn):
    uvicorn.may_answer.clear()
    uvicorn.send(GET)
    assert not uvicorn.leaving.done()
    uvicorn.transport.abort()
    uvicorn.advance(0)
    assert uvicorn.leaving.result() == {"type": "http.disconnect"}
    uvicorn.may_answer.set()


def test_uvicorn_leaves_proxy_headers_to_the_app(uvicorn):
    uvicorn.post(
        "/", "X-Forwarded-For: 192.0.2.1", "X-Forwarded-Proto: https", "X_Forwarded_For: 1"
    )
    assert (uvicorn.scope["client"][0], uvicorn.scope["scheme"]) == ("127.0.0.1", "http")
    assert [*dict(uvicorn.scope["headers"])] == [b"host", b"x-forwarded-for", b"x-forwarded-proto"]
