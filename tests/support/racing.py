"""What the tests of races share, on PostgreSQL and on MariaDB."""

import time
from collections import Counter, defaultdict

import pytest
from openskill.models import PlackettLuce

from board_arcade.hosting import open_table
from board_arcade.matches import commands
from board_arcade.models import Participant, Table
from board_arcade.results import finished_matches
from board_arcade.storage import reading, store
from board_arcade.storage.scoring.models import Standing

from .hosting import each_acts


def row_of(result):
    """Takes a result or its id."""
    return Table.objects.filter(pk=int(getattr(result, "id", result), 16))


def begin(match):
    """Everyone arrives at a reserved table and plays, so that the match counts."""
    players = frozenset(person.player for person in match.seated())
    match = store.run(match, commands.Tick(players, {}), players)
    return reading.load(each_acts(store.run(match, commands.Seed(""), players).header.code))


def rated_match(slug, users):
    return begin(reading.load(row_of(open_table(slug, users, rated=True)).get().code))


def resign(match):
    """The first seat does."""
    return store.run(match, commands.Leave(), frozenset({match.person_in(0).player}))


def make_overdue(result):
    row_of(result).update(starts_by=time.time() - 1, due_at=time.time() - 1)


def assert_seated_once_each(codes, seats):
    """`codes` has a set for each visitor, of the tables to which their taps led."""
    assert [len(own) for own in codes] == [1] * len(codes)
    sent = Counter(code for (code,) in codes)
    public = Table.objects.filter(arrangement="public")
    people = Participant.objects.filter(table__in=public).select_related("player", "table")
    assert Counter(each.table.code for each in people) == sent
    assert {table.code: len(reading.load(table.code).seated()) for table in public} == sent
    assert len({each.player.user_id or each.player_id for each in people}) == len(codes)
    full, rest = divmod(len(codes), seats)
    assert sorted(sent.values(), reverse=True) == [seats] * full + [rest] * bool(rest)
    assert public.filter(stage="lobby").count() == bool(rest)


def assert_rated_once_each_in_order(matches):
    """Works the ratings out afresh from the results. The players have played nothing else."""
    ids, model = {match.header.public_id for match in matches}, PlackettLuce()
    results = [each for each in finished_matches(limit=10_000) if each.id in ids]
    first = results[0].number
    assert [each.number for each in results] == list(range(first, first + len(matches)))
    ratings, played = defaultdict(model.rating), Counter()
    for result in results:
        assert result.rated
        users = [str(seat.entrant.pk) for seat in result.seats]
        sides = model.rate([[ratings[x]] for x in users], [seat.place for seat in result.seats])
        ratings.update({user: new for user, (new,) in zip(users, sides, strict=True)})
        played.update(users)
    stored = Standing.objects.filter(site="", competitor__subject__in=list(played))
    assert {x.competitor.subject: (x.played, x.mu, x.sigma) for x in stored} == {
        user: pytest.approx((played[user], each.mu, each.sigma), abs=1e-9)
        for user, each in ratings.items()
    }
