from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from openskill.models import BradleyTerryFull

from board_arcade.engine.contract.rules import Refused
from board_arcade.hosting import Bot, open_table
from board_arcade.matches import commands
from board_arcade.models import Competitor, Lease, Standing, Table
from board_arcade.results import export, finished_matches, leaderboard, matches_of
from board_arcade.storage import store
from tests.players.test_deleting import stored_text
from tests.support.hosting import (
    FOUR,
    beat,
    begun,
    connect_four,
    do,
    each_acts,
    figures,
    match_of,
    result_of,
    signed_in,
    users,
)

pytestmark = pytest.mark.django_db


def rating(user, listing=FOUR):
    found = [x for x in export(user)["ratings"] if x["listing"] == listing and x["played"]]
    return (found[0]["rating"], found[0]["played"]) if found else None


def test_ratings_are_openskills_for_each_listing(ana, ben, cat):
    model = BradleyTerryFull()
    expected = {user: model.rating() for user in (ana, ben, cat)}
    for winner, loser in [(ana, ben), (ben, cat), (cat, ana), (ana, ben)]:
        connect_four(begun(winner, loser, rated=True), winner, loser)
        [expected[winner]], [expected[loser]] = model.rate([[expected[winner]], [expected[loser]]])
    beat(cat, ana, listing="ludo")
    assert [rating(user)[0] for user in expected] == [round(40 * x.mu) for x in expected.values()]
    assert [rating(user, "ludo") for user in expected] == [(895, 1), None, (1105, 1)]


def test_every_quitter_loses_however_long_they_stayed(ana, ben, cat):
    seats = [ana, ben, cat, *users("Dan")]
    table = each_acts(begun(*seats, listing="snakes-and-ladders", rated=True))
    for user in seats[:3]:
        do(user, table, "leave")
    assert figures(result_of(table), "place") == [(4,), (3,), (2,), (1,)]
    assert [rating(user, "snakes-and-ladders")[0] for user in seats] == [895, 895, 895, 1105]


def test_a_team_match_rates_each_seat(ana, ben, cat):
    seats = [ana, ben, cat, *users("Dan")]
    table = each_acts(begun(*seats, listing="ludo", options={"teams": True}, rated=True))
    for user in seats[1::2]:
        do(user, table, "leave")
    assert [rating(user, "ludo")[0] for user in seats] == [1079, 921, 1079, 921]


def test_what_is_unrated_stopped_or_has_a_bot_changes_no_rating(ana, ben):
    connect_four(begun(ana, ben), ana, ben)
    do(ana, begun(ana, Bot("hard"), rated=True), "leave")
    store.run(match_of(begun(ana, ben, rated=True)), commands.Stop())
    assert (len(finished_matches()), rating(ana), rating(ben)) == (3, None, None)


def test_resigning_before_the_first_move_changes_no_rating_and_is_no_win(ana, ben):
    for _ in range(5):
        do(ben, begun(ana, ben, rated=True), "leave")
    do(ben, open_table(FOUR, [ana, ben], rated=True), "leave")
    assert {(each.ending, each.rated) for each in finished_matches()} == {("won", False)}
    assert figures(finished_matches()[0], "place") == [(1,), (2,)]
    assert export(ana)["ratings"] == export(ben)["ratings"] == []


def test_a_crash_while_rating_keeps_nothing_and_the_retry_counts_once(ana, ben):
    table = each_acts(begun(ana, ben, rated=True))
    written = []

    def fail_second(run, sql, *args):
        if sql.startswith("INSERT") and "board_arcade_standing" in sql:
            written.append(sql)
            if len(written) == 2:
                raise OperationalError("disk I/O error")
        return run(sql, *args)

    with connection.execute_wrapper(fail_second):
        assert do(ben, table, "leave").status_code == 503
    assert (result_of(table).ending, rating(ana), rating(ben)) == ("", None, None)
    stale = match_of(table)
    do(ben, table, "leave")
    with pytest.raises(Refused):
        store.run(stale, commands.Leave(), frozenset({stale.person_in(0).player}))
    assert (rating(ana), rating(ben)) == ((1105, 1), (895, 1))


def test_rating_a_match_takes_a_fixed_number_of_queries(ana, ben):
    counts = []
    for _ in range(7):
        match = match_of(each_acts(begun(ana, ben, rated=True)))
        with CaptureQueriesContext(connection) as queries:
            store.run(match, commands.Leave(), frozenset({match.person_in(1).player}))
        counts.append(len(queries))
    assert len(set(counts[1:])) == 1


def test_the_end_screen_shows_each_player_their_own_change(ana, ben):
    url = beat(ana, ben).url
    assert "<b>1105</b> (+105)" in signed_in(ana).get(url).text
    assert "<b>895</b> (-105)" in signed_in(ben).get(url).text
    assert "Your rating" not in Client().get(url).text


def test_ratings_and_wins_outlive_their_matches(ana, ben, settings):
    settings.BOARD_ARCADE = {"KEEP_MATCHES_DAYS": 1}
    for _ in range(5):
        beat(ana, ben)
    before = leaderboard(FOUR), export(ana)["ratings"]
    Table.objects.update(ended_at=F("ended_at") - timedelta(2))
    Lease.objects.all().delete()
    call_command("arcade_tidy", verbosity=0)
    assert (matches_of(ana), len(before[0])) == ([], 2)
    assert (leaderboard(FOUR), export(ana)["ratings"]) == before


def test_deleting_a_user_erases_them_and_changes_nobody_elses_figures(ana, ben):
    (zenobia,) = users("Zenobia")
    for _ in range(3):
        beat(zenobia, ana)
        beat(ben, zenobia)
    running = begun(ana, zenobia, rated=True)
    ratings = [export(user)["ratings"] for user in (ana, ben)]
    places = [figures(match, "place", "quit") for match in finished_matches()]
    zenobia.delete()
    assert [export(user)["ratings"] for user in (ana, ben)] == ratings
    assert [figures(match, "place", "quit") for match in finished_matches()[:-1]] == places
    assert (result_of(running).rated, figures(result_of(running), "place")) == (False, [(1,), (2,)])
    assert (Competitor.objects.count(), Standing.objects.count()) == (2, 2)
    assert "Zenobia" not in stored_text()
    assert {seat.entrant for x in finished_matches() for seat in x.seats} == {ana, ben, None}
