"""Reserved tables over sockets, where a timer keeps the deadline."""

from datetime import UTC, datetime

import pytest

from board_arcade.hosting import open_table
from tests.support.hosting import FOUR, figures, match_of, result_of
from tests.support.staging import Account


@pytest.fixture
def accounts(new_worker):
    return [Account(), Account()]


@pytest.fixture
def table(accounts, clock):
    deadline = datetime.fromtimestamp(clock.time() + 60, UTC)
    return open_table(FOUR, [each.user for each in accounts], starts_by=deadline, rated=True)


def test_the_match_starts_when_the_last_socket_arrives_on_another_worker(
    new_worker, table, accounts, clock
):
    first = new_worker().sit(match_of(table), accounts[0])
    clock.advance(30)
    assert match_of(table).stage == "lobby"
    new_worker().sit(match_of(table), accounts[1])
    clock.advance(10)
    assert first.expect(stage="playing")["awaits"] == "move"


def test_the_one_who_waits_wins_at_the_deadline(worker, table, accounts, clock):
    waiting = worker.sit(match_of(table), accounts[1])
    clock.advance(59.9)
    assert not result_of(table).ending
    clock.advance(0.2)
    assert waiting.expect(stage="over")["ending"] == "won"
    assert figures(result_of(table), "place") == [(2,), (1,)]


def test_closing_the_tab_does_not_escape_a_loss(worker, table, accounts, clock):
    gone, stays = (worker.sit(match_of(table), each) for each in accounts)
    for after, tab in enumerate((gone, stays)):
        tab.send(do="move", after=after, action="drop 1")
        stays.expect(after=after + 1)
    gone.close()
    clock.advance(149.9)
    assert (result_of(table).ending, match_of(table).actions) == ("", 2)
    clock.advance(0.2)
    assert stays.expect(stage="over")["status"].endswith("ran out of time.")
    assert figures(result_of(table), "place", "quit", "won") == [(2, True, False), (1, False, True)]
    assert result_of(table).rated
