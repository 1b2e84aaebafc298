import time
from unittest import mock

import pytest
from websockets.exceptions import InvalidStatus

from board_arcade.players.passes import LIFETIME, Pass
from board_arcade.storage import store
from board_arcade.storage.models import Table
from tests.support.sockets import Tab, open_socket
from tests.support.staging import Guest, stage


def test_a_socket_without_a_good_pass_is_closed_and_told_nothing(server, tabs):
    ana = Guest()
    code = stage("ludo", [ana]).header.code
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
        tabs.append(tab := Tab(server, code))
        tab.send(do="roll", after=0, **{"pass": signed})
        assert (tab.close_code(), tab.messages) == (closed_with, [])
    assert store.load(code).actions == 0


@pytest.mark.parametrize("path", ["/", "/ws/chat/", "/tables/AAAAAAAAAA/"])
def test_an_unrouted_socket_is_turned_away_without_an_error(server, path):
    with pytest.raises(InvalidStatus) as caught, open_socket(server, path):
        pass
    assert caught.value.response.status_code == 403


def test_deleting_a_table_closes_its_sockets(server, sit):
    ana = Guest()
    match = stage("ludo", [ana])
    tab = sit(server, match, ana)
    Table.objects.filter(pk=match.header.id).delete()
    assert tab.close_code() == 4404
