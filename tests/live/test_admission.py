import time
from unittest import mock

from board_arcade import timing
from board_arcade.players.passes import LIFETIME, Pass
from board_arcade.storage import reading
from board_arcade.storage.models import Table
from tests.support.staging import Guest, stage


def test_a_socket_without_a_good_pass_is_closed_and_told_nothing(worker):
    ana = Guest()
    match = stage("ludo", [ana])
    code = match.header.code
    good = Pass(code, ana.players, "en")
    with mock.patch("time.time", return_value=time.time() - LIFETIME - 1):
        expired = good.sign()
    for signed, closed_with in [
        (None, 4401),
        (7, 4401),
        ("é:\ud800", 4401),
        ("x" + good.sign(), 4401),
        (expired, 4401),
        (good._replace(code="A" * 10).sign(), 4404),
    ]:
        tab = worker.connect(match)
        tab.send(do="roll", after=0, **{"pass": signed})
        assert (tab.close_code(), tab.messages) == (closed_with, [])
    assert reading.load(code).actions == 0


def test_a_socket_that_shows_no_pass_is_closed_after_25_seconds(worker, clock):
    tab = worker.connect(stage("ludo", [Guest()]))
    clock.advance(24.9)
    assert tab.close_code() is None
    clock.advance(0.2)
    assert (tab.close_code(), tab.messages) == (4408, [])


def test_deleting_a_table_closes_its_sockets(worker, clock):
    ana = Guest()
    match = stage("ludo", [ana])
    tab = worker.sit(match, ana)
    Table.objects.filter(pk=match.header.id).delete()
    clock.advance(timing.HEARTBEAT)
    assert tab.close_code() == 4404
