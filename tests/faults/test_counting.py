"""The audit of numbers and ratings notices each kind of miscount."""

import random

import pytest

from board_arcade.models import Counter, Participant, Table
from board_arcade.storage.scoring import counting
from tests.faults.counting import audit_numbers, audit_ratings
from tests.faults.tables import stage_rated
from tests.support.racing import resign
from tests.support.staging import Account, stored


@pytest.fixture
def accounts(db):
    return [Account("Ana"), Account("Ben")]


@pytest.fixture
def matches(accounts):
    """Each account loses one, and the later match ends first."""
    chance = random.Random(1)
    matches = [
        stage_rated("ludo", seats, chance, until=lambda match: not match.sides_yet_to_act())
        for seats in (accounts, accounts[::-1])
    ]
    for match in reversed(matches):
        resign(match)
    audit_numbers(matches, 0)
    audit_ratings(matches, accounts)
    return matches


def test_a_match_that_counted_twice_is_noticed(matches, accounts):
    entrants = Participant.objects.filter(table=matches[0].header.id).order_by("first_seat")
    counting.count(stored(matches[0]), dict(enumerate(entrants)))
    with pytest.raises(AssertionError, match="exactly once"):
        audit_ratings(matches, accounts)


def test_matches_that_counted_out_of_order_are_noticed(matches, accounts):
    Table.objects.filter(number=1).update(number=3)
    with pytest.raises(AssertionError, match="does not follow"):
        audit_ratings(matches, accounts)


def test_a_match_that_was_numbered_twice_is_noticed(matches):
    Table.objects.filter(number=2).update(number=Counter.advance("finished matches"))
    with pytest.raises(AssertionError, match="gap"):
        audit_numbers(matches, 0)


def test_a_match_that_was_never_numbered_is_noticed(matches, accounts):
    unnumbered = stage_rated("ludo", accounts, random.Random(2))
    with pytest.raises(AssertionError, match="no number"):
        audit_numbers([*matches, unnumbered], 0)
