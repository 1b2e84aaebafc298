"""What a real client gets for sending too much. tests/site has the logic of the limits."""

import json
from contextlib import closing, suppress
from http.client import HTTPConnection
from itertools import repeat

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from websockets.exceptions import ConnectionClosed

from arcade.server.on_daphne import FRAMES_PER_MESSAGE
from tests.support.cataloguing import LISTINGS
from tests.support.sockets import CSRF, open_socket
from tests.support.staging import Guest, stage

pytestmark = pytest.mark.xdist_group("worker")

MEGABYTE = bytes(2**20)
LONG = ["x" * 1000] * 17


def post(server, path, body, headers):
    """Like most clients, this reads nothing until it has sent everything."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.mark.parametrize("headers", [{"Content-Length": 100 * 2**20}, {}], ids=["sized", "chunked"])
def test_the_refusal_of_100_mb_can_be_read(worker, headers):
    headers = {**headers, "Accept": "application/json"}
    status, text = post(worker, "/nowhere/", repeat(MEGABYTE, 100), headers)
    assert (status, json.loads(text)["refused"]["code"]) == (413, "too_large")


def test_an_editors_cover_reaches_the_form_until_they_are_no_longer_staff(worker):
    editor, client = User.objects.create_superuser(f"uploader-{worker.port}"), Client()
    client.force_login(editor)
    cookie = f"csrftoken={CSRF}; sessionid={client.session.session_key}"
    headers = {"Cookie": cookie, "X-CSRFToken": CSRF, "Content-Type": MULTIPART_CONTENT}
    fields = {"title": "Typed", "cover": SimpleUploadedFile("cover.jpg", MEGABYTE * 21)}
    body = encode_multipart(BOUNDARY, fields)
    status, page = post(worker, f"{LISTINGS}add/", body, headers)
    assert (status, 'value="Typed"' in page, "<li>That file is over 20" in page) == (
        200,
        True,
        True,
    )
    User.objects.filter(pk=editor.pk).update(is_staff=False)
    assert post(worker, f"{LISTINGS}add/", body, headers)[0] == 413


@pytest.mark.parametrize(
    ("started_worker", "fragments"),
    [("daphne", LONG), ("daphne", [*[""] * 200, '{"do": "sync"}']), ("uvicorn", LONG)],
    ids=["daphne-long", "daphne-empty", "uvicorn-long"],
    indirect=["started_worker"],
    scope="session",
)
def test_fragments_do_not_get_round_a_sockets_limits(worker, sit, fragments):
    tab = sit(worker, stage("snakes-and-ladders", [Guest()]))
    tab.send_frame(['{"do": ', '"nothing"}'])
    tab.expect("refused", code="malformed")
    with suppress(ConnectionClosed):
        tab.send_frame(fragments)
    assert tab.close_code() in (1009, 1006)


@pytest.mark.parametrize("started_worker", ["daphne"], indirect=True)
def test_pings_are_answered_until_there_are_too_many_in_a_row(worker, sit):
    tab = sit(worker, stage("snakes-and-ladders", [Guest()]))
    # An answer to a heartbeat is a message, and would start the count again.
    tab.is_silent = True
    for _ in range(2):
        tab.settle()
        pongs = [tab.socket.ping() for _ in range(FRAMES_PER_MESSAGE - 1)]
        assert pongs[-1].wait(60)
    with suppress(ConnectionClosed):
        for _ in range(3):
            tab.socket.ping()
    assert tab.close_code() == 1006


def test_text_that_is_not_utf8_closes_the_socket(worker, sit):
    tab = sit(worker, stage("snakes-and-ladders", [Guest()]))
    tab.socket.send(b"\xff", text=True)
    assert tab.close_code() in (1007, 1006)


def test_a_socket_takes_no_compression(worker):
    with open_socket(worker, "/tables/AAAAAAAAAA/arcade-socket/") as socket:
        assert "deflate" in socket.request.headers["Sec-WebSocket-Extensions"]
        assert "Sec-WebSocket-Extensions" not in socket.response.headers
