"""What must be true of all the matches together: each was numbered once, and rated once."""

from collections import Counter, defaultdict

import pytest
from openskill.models import PlackettLuce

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


def audit_ratings(matches, accounts):
    """Works the ratings out afresh from the logs. `accounts` have played only `matches`."""
    model, by_id = PlackettLuce(), {match.header.id: match for match in matches}
    users = {account.player: str(account.user.pk) for account in accounts}
    skills, played = defaultdict(model.rating), Counter()
    for table in models.Table.objects.filter(pk__in=by_id).order_by("number"):
        first, last = by_id[table.pk], stored(by_id[table.pk])
        assert (table.rated, last.rated) == (True, True), "A match is no longer rated."
        keys = [(users[person.player], table.listing) for person in first.seated()]
        sides = model.rate([[skills[key]] for key in keys], list(placing.places(last)))
        skills.update({key: new for key, (new,) in zip(keys, sides, strict=True)})
        played.update(keys)

    rows = models.Standing.objects.filter(site="", competitor__subject__in=users.values())
    standings = {(row.competitor.subject, row.listing): row for row in rows}
    counts = {key: row.played for key, row in standings.items()}
    assert counts == dict(played), "A match did not count exactly once."
    for key, row in standings.items():
        expected = pytest.approx((skills[key].mu, skills[key].sigma), abs=1e-9)
        assert (row.mu, row.sigma) == expected, "A rating does not follow from the results."
