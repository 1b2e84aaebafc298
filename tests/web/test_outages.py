from django.db import OperationalError

from board_arcade.storage import reading
from tests.support.staging import Guest, stage
from tests.support.visiting import client_of, path_of, post_json


def test_a_page_asks_to_wait_without_the_database(db, monkeypatch):
    def fail(code):
        raise OperationalError

    match = stage("ludo", [Guest()])
    monkeypatch.setattr(reading, "load", fail)
    page = client_of().get(path_of(match))
    assert (page.status_code, page["Retry-After"]) == (503, "5")
    assert 'http-equiv="refresh"' in page.text
    poll = post_json(client_of(), match, do="poll")
    assert (poll.status_code, poll.json()["refused"]["code"]) == (503, "unavailable")
