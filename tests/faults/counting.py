"""What must be true of all the matches together: each was numbered once, and rated once."""

import math
from collections import Counter, defaultdict
from statistics import fmean

import pytest
from openskill.models import BradleyTerryFull

from board_arcade import models
from board_arcade.matches import placing
from tests.support.staging import stored


def last_number():
    counter = models.Counter.objects.filter(name="finished matches").first()
    return counter.value if counter else 0


def audit_numbers(matches, earlier):
    """`earlier` was the last number before any of `matches` ended."""
    finished = models.Table.objects.filter(number__gt=earlier).order_by("number")
    numbers = dict(finished.values_list("pk", "number"))
    expected = list(range(earlier + 1, last_number() + 1))
    assert list(numbers.values()) == expected, "The numbers have a gap."
    assert {match.header.id for match in matches} <= numbers.keys(), "A match has no number."


def _rated(model, before, match):
    """For a match without teams."""
    places, quitters = placing.places(match), placing.quitters(match)
    for seat, own in enumerate(before):
        place = math.inf if seat in quitters else places[seat]
        duels = [
            model.rate([[own], [rival]], [place, places[other]])[0][0]
            for other, rival in enumerate(before)
            if other != seat
        ]
        yield model.rating(fmean(x.mu for x in duels), fmean(x.sigma for x in duels))


def audit_ratings(matches, accounts):
    """Works the ratings out afresh from the logs. `accounts` have played only `matches`."""
    model, by_id = BradleyTerryFull(), {match.header.id: match for match in matches}
    users = {account.player: str(account.user.pk) for account in accounts}
    skills, played = defaultdict(model.rating), Counter()
    for table in models.Table.objects.filter(pk__in=by_id).order_by("number"):
        first, last = by_id[table.pk], stored(by_id[table.pk])
        assert (table.rated, last.rated) == (True, True), "A match is no longer rated."
        keys = [(users[person.player], table.listing) for person in first.seated()]
        after = _rated(model, [skills[key] for key in keys], last)
        skills.update(zip(keys, after, strict=True))
        played.update(keys)

    rows = models.Standing.objects.filter(site="", competitor__subject__in=users.values())
    standings = {(row.competitor.subject, row.listing): row for row in rows}
    counts = {key: row.played for key, row in standings.items()}
    assert counts == dict(played), "A match did not count exactly once."
    for key, row in standings.items():
        expected = pytest.approx((skills[key].mu, skills[key].sigma), abs=1e-9)
        assert (row.mu, row.sigma) == expected, "A rating does not follow from the results."
