"""The app's own limit on bodies, which holds in any host."""

from io import BytesIO

import pytest
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.test import Client

from board_arcade.web.bodies import MAX_BYTES, small_bodies_only

PATHS = [
    *("/games/ludo/play/", "/games/ludo/first-tap/", "/tables/AAAAAAAAAA/act/"),
    *("/host-sites/blog/enter/", "/standalone/snakes-and-ladders/"),
]


@pytest.mark.parametrize("path", PATHS)
def test_a_large_body_is_refused_unread(db, path):
    client = Client(enforce_csrf_checks=True)
    answer = client.post(path, {"a": "x" * MAX_BYTES}, headers={"Accept": "application/json"})
    assert (answer.status_code, answer.json()["refused"]["code"]) == (413, "too_large")
    assert not answer.wsgi_request._read_started


@pytest.mark.parametrize(("size", "status"), [(MAX_BYTES, 200), (MAX_BYTES + 1, 413), (2**22, 413)])
def test_a_body_without_a_length_is_measured(size, status):
    request = ASGIRequest({"method": "POST", "path": "/"}, BytesIO(bytes(size)))
    answer = small_bodies_only(lambda request: HttpResponse())(request)
    assert (answer.status_code, "too large" in answer.text) == (status, status == 413)
