from contextlib import suppress
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from django.test import Client

from board_arcade.hosting import Bot, open_table, opening
from board_arcade.models import Player, Table
from board_arcade.results import matches_of
from tests.support.framing import act, seats_of
from tests.support.hosting import (
    FOUR,
    arrive,
    code_of,
    do,
    figures,
    in_minutes,
    match_of,
    signed_in,
)
from tests.support.listings import set_listing

pytestmark = pytest.mark.django_db


def test_each_seat_is_reserved_for_its_user_or_bot(ana, ben):
    seats = [ana, Bot("hard"), ben, Bot("easy")]
    table = open_table("ludo", seats=seats, options={"quick": True}, reference="cup-7/semi-1")
    assert (table.reference, table.options["quick"], table.ending) == ("cup-7/semi-1", True, "")
    assert figures(table, "name", "user", "entrant", "bot_level", "place") == [
        ("Ana", ana, ana, "", None),
        ("", None, None, "hard", None),
        ("Ben", ben, ben, "", None),
        ("", None, None, "easy", None),
    ]
    assert [seats_of(signed_in(each), code_of(table)) for each in (ana, ben)] == [[0], [2]]
    assert table.url in signed_in(ben).get("/").text
    assert matches_of(ben) == [table]


def test_others_who_have_the_link_only_watch(ana, ben, cat):
    table = open_table(FOUR, [ana, ben])
    for _ in ("in the lobby", "in play"):
        for stranger in (Client(), signed_in(cat)):
            assert "Ana" in stranger.get(table.url).text
            assert (
                act(stranger, code_of(table), "join").json()["refused"]["code"] == "seats_arranged"
            )
            assert seats_of(stranger, code_of(table)) == []
        arrive(table, ana, ben)
    assert Player.objects.count() == 2


def test_looking_at_the_page_is_not_arriving(ana, ben):
    table = arrive(open_table(FOUR, [ana, ben]), ana)
    signed_in(ben).get(table.url)
    assert match_of(table).stage == "lobby"
    do(ben, table, "continue")
    assert match_of(table).stage == "playing"


def test_the_same_reference_gives_the_same_table_whatever_has_changed(ana, ben, cat):
    first = open_table(FOUR, [ana, ben], reference="final", starts_by=in_minutes(5))
    set_listing(FOUR, no_new_games=True)
    assert open_table(FOUR, [cat, ben], reference="final", starts_by=in_minutes(-5)) == first
    others = [open_table("ludo", [ana, ben], reference=each) for each in ("Final", "", "")]
    assert len({each.id for each in (first, *others)}) == Table.objects.count() == 4


def test_a_call_that_loses_a_race_gets_the_winners_table_inside_a_transaction(ana, ben):
    first = open_table(FOUR, [ana, ben], reference="final")
    seats = [opening._invited(0, ana), Bot()]
    with transaction.atomic():
        assert (
            opening.reserve("", opening.open_listing(FOUR), seats, opening.Terms(reference="final"))
            == first
        )
        assert Table.objects.count() == 1


def test_a_table_goes_when_the_hosts_transaction_is_rolled_back(ana, ben):
    with suppress(KeyError), transaction.atomic():
        open_table(FOUR, [ana, ben])
        assert Table.objects.exists()
        raise KeyError
    assert not Table.objects.exists()


def test_the_listings_preset_and_locks_apply(ana, ben):
    set_listing("parchis", locked=["board"])
    assert open_table("parchis", [ana, ben]).options["board"] == "parchis"
    assert open_table("parchis", [ana, ben], options={"board": "parchis"}).listing == "parchis"
    with pytest.raises(ValueError, match="options: the listing has locked 'board'"):
        open_table("parchis", [ana, ben], options={"board": "ludo"})


def test_a_match_with_a_bot_is_not_rated(ana, ben):
    assert open_table("ludo", [ana, ben], rated=True).rated
    assert not open_table("ludo", [ana, Bot("hard"), ben], rated=True).rated
    assert not open_table("ludo", [ana, ben]).rated


def test_the_address_has_the_public_url_and_the_script_prefix(ana, settings):
    settings.BOARD_ARCADE = {"PUBLIC_URL": "https://example.com"}
    settings.FORCE_SCRIPT_NAME = "/site/"
    table = open_table(FOUR, [ana, Bot()])
    assert table.url == f"https://example.com/site/tables/{Table.objects.get().code}/"


BAD = [
    ({"listing": "chess"}, "listing: no listing has the slug 'chess'"),
    ({"listing": "lu\0do"}, "listing: no listing"),
    ({"listing": None}, "listing: no listing"),
    ({"listing": "backgammon"}, "listing: 'backgammon' is not published"),
    ({"listing": "parchis"}, "listing: 'parchis' is closed"),
    ({"seats": None}, "seats: it must be a list"),
    ({"seats": "ab"}, r"seats\[0\]: 'a' is not a saved user"),
    ({"seats": [Bot(), AnonymousUser()]}, r"seats\[1\]: .* not a saved user"),
    ({"seats": [Bot(), User(pk=999)]}, r"seats\[1\]: .* not a saved user"),
    ({"seats": [Bot(), Bot()]}, "seats: at least one"),
    ({"seats": [Bot()] * 7}, "seats: This game takes 2 to 6 players"),
    ({"seats": [Bot("wise"), Bot()]}, r"seats\[0\]: the level 'wise' is not in \['easy'"),
    ({"options": ["quick"]}, "options: it must map"),
    ({"options": {"fast": True}}, "options: This game has no option “fast”"),
    ({"options": {"quick": "yes"}}, "options: The option “quick” cannot be 'yes'"),
    ({"options": {"teams": True}}, "options: Teams"),
    ({"reference": 7}, "reference: it must be text"),
    ({"reference": "x" * 201}, "at most 200 characters"),
    ({"reference": "a\0"}, "reference: it has a character"),
    ({"starts_by": "soon"}, "starts_by: it must be a datetime"),
    ({"starts_by": datetime(2030, 1, 1)}, "starts_by: it needs a time zone"),  # noqa: DTZ001
    ({"starts_by": datetime(2020, 1, 1, tzinfo=UTC)}, "starts_by: 2020-01-01.* has passed"),
    ({"starts_by": datetime(9999, 1, 1, tzinfo=UTC)}, "more than a year ahead"),
    ({"rated": "yes"}, "rated: it must be true or false"),
]


@pytest.mark.parametrize(("change", "cause"), BAD)
def test_a_bad_argument_is_named_and_nothing_is_stored(ana, ben, change, cause):
    set_listing("backgammon", public=False)
    set_listing("parchis", no_new_games=True)
    with pytest.raises(ValueError, match=cause):
        open_table(**{"listing": "ludo", "seats": [ana, ben], **change})
    assert (Table.objects.count(), Player.objects.count()) == (0, 0)


def test_a_user_cannot_have_two_seats(ana):
    with pytest.raises(ValueError, match=r"seats\[1\]: this user already has a seat"):
        open_table(FOUR, [ana, User.objects.get(pk=ana.pk)])
