"""After any schedule, the page, the places, the signal and the signed result agree."""

import html
import re

import pytest

from board_arcade.matches.decide import Decision
from board_arcade.models import Listing, Participant
from board_arcade.results import export, finished_matches, read_signed_result
from board_arcade.signals import match_finished
from board_arcade.storage import signals, store
from tests.support.schedules import GAMES, NAMES, TABLES, Schedule, table_of
from tests.support.staging import Account
from tests.support.visiting import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def heard():
    def receiver(match, **kwargs):
        heard.append(match)

    heard = []
    match_finished.connect(receiver)
    yield heard
    match_finished.disconnect(receiver)


def stored_with_accounts(kind, game, seed):
    """Returns the ended match, and each account by the name that it played under."""
    accounts = {name: Account(name) for name in (*NAMES, "eve")}
    ids = {name: account.player for name, account in accounts.items()}
    terms = {"listing": Listing.objects.first().key, "id": seed, "code": "A" * 10}
    table = table_of(kind, game, ids, **terms)
    Schedule(table, f"story {kind} {game} {seed}").run()
    if not table.match.ending:
        table.finish()
    store.append([Decision(table.match, tuple(table.log))])
    return table.match, accounts


def headline_for(client, result):
    page = client.get(result.url).text
    return html.unescape(re.search(r'class="ba-result".*?<h2>(.*?)</h2>', page, re.S)[1])


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES, 2)))
@pytest.mark.parametrize("kind", TABLES)
def test_they_tell_one_story(kind, game, seed, heard, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        match, accounts = stored_with_accounts(kind, game, seed)
    signals.wait_until_delivered()
    (result,) = finished_matches()
    assert heard == [result]
    seats, client = result.seats, client_of(accounts["ana"])
    claims = read_signed_result(client.get(result.url + "result/").json()["signed"])
    assert (claims["ending"], claims["rated"]) == (result.ending, result.rated)
    for seat, signed in zip(seats, claims["seats"], strict=True):
        assert (signed["name"], signed["won"], signed["place"]) == (seat.name, seat.won, seat.place)
        assert seat.won == (result.ending == "won" and seat.place == 1)

    to_watchers = re.findall(r"\w+", headline_for(client_of(), result))
    assert [seat.name in to_watchers for seat in seats] == [seat.won for seat in seats]
    for seat in seats:
        if result.ending == "won" and not seat.is_bot:
            told = headline_for(client_of(accounts[seat.name]), result)
            assert re.search("win|1st" if seat.won else f"^You.* {seat.place}[nrt][dh]", told)
    assert any(seat.won for seat in seats) == (result.ending == "won")
    left_to_bots = [seat.place for seat in seats if seat.quit and seat.is_bot]
    assert all(x.place < place for place in left_to_bots for x in seats if not x.is_bot)

    changes = dict(Participant.objects.exclude(rating=None).values_list("name", "rating_change"))
    assert bool(changes) == (result.rated and result.ending in ("won", "drawn"))
    assert not (changes and match.sides_yet_to_act())
    for seat in seats:
        assert changes.get(seat.name, 0) <= 0 or not seat.quit
        wins = sum(each["wins"] for each in export(accounts[seat.name].user)["ratings"])
        assert wins <= seat.won
