"""What becomes of a reserved table at `starts_by`."""

from io import StringIO

import pytest
from django.core.management import call_command

from board_arcade.hosting import Bot, open_table
from board_arcade.models import LogEntry
from board_arcade.results import finished_matches, matches_of
from board_arcade.signals import match_finished, match_started
from board_arcade.storage import signals
from tests.support.deciding import DAY
from tests.support.hosting import (
    FOUR,
    arrive,
    begun,
    do,
    figures,
    in_minutes,
    let_pass,
    match_of,
    result_of,
    signed_in,
)

pytestmark = pytest.mark.django_db


def due():
    call_command("arcade_due", stdout=(output := StringIO()))
    return output.getvalue()


@pytest.fixture
def table(ana, ben):
    return open_table(FOUR, [ana, ben], starts_by=in_minutes(10))


def test_if_nobody_came_it_ends_as_no_show_with_no_visit(table, ana, ben, monkeypatch):
    let_pass(monkeypatch, 590)
    assert due() == "Tables started or ended: 0.\n"
    let_pass(monkeypatch, 20)
    assert [due(), due()] == [f"Tables started or ended: {n}.\n" for n in (1, 0)]
    (result,) = finished_matches()
    assert (result.id, result.ending, result.started_at) == (table.id, "no_show", None)
    assert figures(result, "entrant", "quit", "won") == [(ana, True, False), (ben, True, False)]
    assert matches_of(ana) == [result]
    assert "Nobody came" in signed_in(ana).get(table.url).text


def test_whoever_came_wins_even_if_they_have_gone_again(table, ana, ben, monkeypatch):
    arrive(table, ben)
    let_pass(monkeypatch, 601)
    due()
    assert result_of(table).ending == "won"
    assert figures(result_of(table), "name", "place", "won", "quit") == [
        ("Ana", 2, False, True),
        ("Ben", 1, True, False),
    ]


@pytest.mark.parametrize("verb", ["poll", "continue", "resume"])
def test_coming_late_does_not_help_though_nothing_has_run(table, ana, verb, monkeypatch):
    let_pass(monkeypatch, 601)
    do(ana, table, verb)
    assert result_of(table).ending == "no_show"


def test_the_others_play_with_a_bot_in_the_empty_seat(ana, ben, cat, monkeypatch):
    table = arrive(open_table("ludo", [ana, ben, cat], starts_by=in_minutes(1)), ana, cat)
    let_pass(monkeypatch, 61)
    due()
    assert match_of(table).stage == "playing"
    assert figures(result_of(table), "is_bot", "quit") == [
        (False, False),
        (True, True),
        (False, False),
    ]


def test_a_match_that_nobody_plays_ends_an_hour_after_its_deadline(table, ana, ben, monkeypatch):
    played = begun(ana, ben, starts_by=in_minutes(10))
    do(ana, played, "move", after=0, action="drop 1")
    for user in (ana, ben):
        do(user, table, "poll")
        let_pass(monkeypatch, 301)
    due()
    let_pass(monkeypatch, 3590)
    assert (due(), result_of(table).ending) == ("Tables started or ended: 0.\n", "")
    let_pass(monkeypatch, 20)
    assert due() == "Tables started or ended: 1.\n"
    assert [result_of(each).ending for each in (table, played)] == ["abandoned", ""]


def test_the_lists_of_tables_give_the_deadline(table, ana):
    for path in ("/", "/your-matches/"):
        assert "starts within 9\xa0minutes" in signed_in(ana).get(path).text.lower()


def test_bots_do_not_count_as_having_come(ana, monkeypatch):
    table = open_table(FOUR, [ana, Bot()], starts_by=in_minutes(1))
    let_pass(monkeypatch, 61)
    due()
    assert result_of(table).ending == "no_show"


def test_without_a_deadline_it_waits_a_week_and_a_later_one_is_not_tidied(ana, ben, monkeypatch):
    usual = open_table(FOUR, [ana, ben])
    late = open_table(FOUR, [ana, ben], starts_by=in_minutes(30 * 24 * 60))
    let_pass(monkeypatch, 8 * DAY)
    call_command("arcade_tidy", verbosity=0)
    assert [result_of(each).ending for each in (usual, late)] == ["no_show", ""]
    assert late.url in signed_in(ana).get("/").text
    assert match_of(arrive(late, ana, ben)).stage == "playing"


def test_the_host_hears_once_of_an_end_that_had_no_start(
    table, monkeypatch, django_capture_on_commit_callbacks
):
    heard = []

    def receiver(signal, match, **kwargs):
        heard.append((signal, match.ending, match.url))

    let_pass(monkeypatch, 601)
    for signal in (match_started, match_finished):
        # The reference is weak, so the receiver goes with this test.
        signal.connect(receiver)
    with django_capture_on_commit_callbacks(execute=True):
        due()
        due()
    signals.wait_until_delivered()
    assert heard == [(match_finished, "no_show", table.url)]


def test_a_damaged_table_holds_up_no_other_and_still_gets_a_result(
    table, ana, ben, moderator, monkeypatch, logged_faults
):
    other = open_table(FOUR, [ana, ben], starts_by=in_minutes(11))
    LogEntry.objects.filter(table=int(table.id, 16), kind="reserve").update(data={})
    let_pass(monkeypatch, 700)
    assert due().endswith("1.\n")
    assert logged_faults() == [KeyError]
    moderator.post(f"/admin/board_arcade/table/{int(table.id, 16)}/moderate/", {"confirmed": "on"})
    assert [(x.id, x.ending) for x in finished_matches()] == [
        (other.id, "no_show"),
        (table.id, "stopped"),
    ]
    assert figures(result_of(table), "place") == [(1,), (1,)]
