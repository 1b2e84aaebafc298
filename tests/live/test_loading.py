"""After a restart a table's sockets all return at once, and one replay should serve them all."""

from unittest import mock

import pytest
from django.db import OperationalError

from board_arcade.storage import reading
from tests.support.staging import Guest, stage

SNAKES = "snakes-and-ladders"


@pytest.fixture
def load():
    with mock.patch.object(reading, "load", wraps=reading.load) as load:
        yield load


def test_sockets_that_arrive_together_share_a_failure_but_later_ones_do_not(worker, load):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    load.side_effect = OperationalError
    for tab in [worker.enter(match, guest) for guest in guests]:
        assert (tab.expect("refused")["code"], tab.close_code()) == ("unavailable", 4503)
    assert load.call_count == 1

    load.side_effect = None
    assert worker.enter(match, guests[0]).expect()["version"] == match.version


def test_a_shared_load_outlives_the_socket_that_began_it(worker, load):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    hasty, ana, ben = (worker.enter(match, guest) for guest in (None, *guests))

    def lose_the_first_socket(code):
        worker.loop.call_soon_threadsafe(hasty.task.cancel)
        return mock.DEFAULT

    load.side_effect = lose_the_first_socket
    ana.send(do="roll", after=0)
    ben.expect(after=1)
    ben.send(do="roll", after=1)
    ana.expect(after=2)
    assert (load.call_count, hasty.messages) == (1, [])


def test_a_table_is_forgotten_with_its_last_socket(worker, load):
    ana = Guest()
    match = stage(SNAKES, [ana])
    for loads in (1, 2):
        tab = worker.enter(match, ana)
        tab.expect()
        tab.close()
        assert load.call_count == loads
