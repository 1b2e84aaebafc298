"""Tables that are opened at one player's invitation."""

import re
import time

import pytest

from board_arcade import results
from board_arcade.hosting import Bot, open_table
from tests.support.days import DAY, due
from tests.support.hosting import FOUR, do, figures, in_minutes, match_of, result_of, signed_in
from tests.support.visiting import press

# Seeds for the dice.
A, B, C = "a" * 32, "b" * 32, "c" * 32


def test_the_invited_player_sees_who_asks_and_for_what_and_a_look_is_no_answer(ana, ben):
    table = open_table(
        "ludo", [ana, ben], options={"quick": True}, days=3, rated=True, invited_by=ana
    )
    do(ben, table, "poll")
    page = signed_in(ben).get(table.url).text
    assert "Ana challenges you to Ludo" in page
    assert "3 days a turn · Rated game · Quick game" in page
    assert "Ana challenges you" in signed_in(ben).get("/").text
    assert (results.waiting_for(ana), results.waiting_for(ben)) == ([], [table])


def test_it_starts_when_the_last_has_accepted_with_the_seeds_that_they_brought(ana, ben, cat):
    table = open_table("ludo", [ana, ben, cat], days=1, invited_by=ana)
    do(ana, table, "seed", seed=A)
    do(ben, table, "accept", seed=B)
    assert not result_of(table).started_at
    do(cat, table, "accept", seed=C)
    assert match_of(table).seeds == (A, B, C)


def test_it_can_be_accepted_without_scripts(ana, ben):
    table, client = open_table("ludo", [ana, ben], days=1, invited_by=ana), signed_in(ben)
    press(client, client.get(table.url), "accept")
    assert result_of(table).started_at


def test_a_live_one_does_not_start_for_an_inviter_who_has_gone_but_calls_them(ana, ben, calendar):
    table = open_table(FOUR, [ana, ben], invited_by=ana)
    do(ana, table, "poll")
    calendar.let_pass(600)
    do(ben, table, "accept")
    assert (result_of(table).started_at, len(results.waiting_for(ana))) == (None, 1)
    do(ana, table, "poll")
    assert result_of(table).started_at


@pytest.mark.parametrize(
    ("who", "verb", "words"),
    [
        (1, "turn_down", "Ben declined the challenge."),
        (1, "leave", "Ben declined the challenge."),
        (0, "turn_down", "Ana withdrew the challenge."),
        (None, "", "The challenge has lapsed."),
    ],
)
def test_saying_no_costs_nothing(ana, ben, calendar, who, verb, words):
    table = open_table(FOUR, [ana, ben], rated=True, starts_by=in_minutes(60), invited_by=ana)
    if verb:
        assert do((ana, ben)[who], table, verb).status_code == 200
    else:
        calendar.let_pass(DAY)
    (result,) = results.finished_matches()
    assert (result.ending, result.rated) == ("declined", False)
    assert figures(result, "won", "quit") == [(False, False)] * 2
    assert (results.ratings_of(ben), results.waiting_for(ben)) == ({}, [])
    assert words in signed_in(ana).get(table.url).text
    assert "Declined" in signed_in(ana).get("/your-games/?list=finished").text


def test_an_accepted_live_one_lapses_at_no_cost_if_they_never_meet(ana, ben, calendar):
    table = open_table(FOUR, [ana, ben], rated=True, starts_by=in_minutes(30), invited_by=ana)
    do(ben, table, "accept")
    calendar.let_pass(DAY)
    assert (result_of(table).ending, figures(result_of(table), "quit")) == (
        "declined",
        [(False,)] * 2,
    )


def test_an_outage_before_the_start_does_not_lengthen_the_first_turn(ana, ben, calendar):
    table = open_table(FOUR, [ana, ben], days=1, invited_by=ana)
    calendar.be_down(3 * DAY)
    due()
    calendar.let_pass(3 * DAY + 60)
    assert result_of(table).due_at > table.due_at
    do(ben, table, "accept")
    assert result_of(table).due_at.timestamp() == pytest.approx(time.time() + DAY, abs=60)


def test_a_watcher_cannot_answer_and_an_ordinary_reservation_cannot_be_declined(ana, ben, cat):
    table = open_table(FOUR, [ana, ben], invited_by=ana)
    assert [do(cat, table, verb).status_code for verb in ("accept", "turn_down")] == [403, 403]
    refused = do(ben, open_table(FOUR, [ana, ben]), "turn_down").json()["refused"]
    assert refused["code"] == "no_invitation"


def test_the_inviter_needs_a_seat_and_somebody_to_invite(ana, ben, cat):
    for seats in ([ben, cat], [ana, Bot()]):
        with pytest.raises(ValueError, match=r"^invited_by: "):
            open_table(FOUR, seats, invited_by=ana)


def test_deleting_a_user_ends_their_invitation_without_their_name(ana, ben):
    table = open_table(FOUR, [ana, ben], invited_by=ana)
    ana.delete()
    assert result_of(table).ending == "declined"
    assert not re.search(r"\bAna\b", signed_in(ben).get(table.url).text)
