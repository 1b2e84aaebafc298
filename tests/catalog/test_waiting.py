"""The number of people who wait for a game."""

import pytest
from django.template import Context, Template
from django.test import Client

from board_arcade.matches.state import TableSettings
from board_arcade.models import Listing, Participant, Table
from board_arcade.storage import presence
from tests.support.framing import JSON, Frame, act, register_site
from tests.support.hosting import let_pass
from tests.support.listings import set_listing
from tests.support.staging import Account, Guest, stage
from tests.support.visiting import client_of

PATH = "/cards/waiting/"


def offers(client):
    found = client.get(PATH, headers=JSON).json()["waiting"]
    return {Listing.objects.get(key=key).slug: offer for key, offer in found.items()}


def counts(client):
    return {slug: offer["count"] for slug, offer in offers(client).items()}


def room(slug, guests, present=None, listed=True, **options):
    table_settings = TableSettings(listed=listed)
    match = stage(slug, guests, solo=False, start=False, table_settings=table_settings, **options)
    presence.arrive(match.header.id, [each.player for each in present or guests], "tab", 15)
    return match


def wait_for_anyone(client):
    part = client.post("/games/ludo/play/", {"anyone": ""}, headers=JSON).json()["part"]
    act(client, code := part.split("/")[-3], "poll")
    return code


def refuses_everyone(request, listing):
    return False


def test_people_at_a_public_table_are_counted_until_it_starts(client, monkeypatch):
    first, second = Client(), Client()
    code = wait_for_anyone(first)
    assert (counts(client), counts(first)) == ({"ludo": 1}, {})
    wait_for_anyone(second)
    offer = offers(client)["ludo"]
    assert (offer["words"], offer["anyone"]) == ("2 waiting", True)
    presence.arrive(
        Table.objects.get(code=code).pk, [Participant.objects.first().player_id.hex], "tab", 99
    )
    assert counts(client) == {"ludo": 2}
    let_pass(monkeypatch, 21)
    assert counts(client) == {}


def test_a_room_counts_those_who_are_there_if_it_is_listed_and_has_a_seat(client, monkeypatch):
    ana, bo = Guest(), Guest()
    match = room("ludo", [ana, bo], present=[bo])
    room("parchis", [Guest()], listed=False)
    room("backgammon", [Guest(), Guest()])
    assert (counts(client), counts(client_of(ana))) == ({"ludo": 1}, {})
    assert offers(client)["ludo"]["url"] == f"/tables/{match.header.code}/"
    set_listing("ludo", home="/play/")
    assert offers(client)["ludo"]["url"] == f"/play/#arcade=ludo:{match.header.code}"
    let_pass(monkeypatch, 16)
    assert counts(client) == {}


def test_a_framing_sites_visitors_see_only_each_other(client):
    site = register_site()
    wait_for_anyone(Frame(site))
    room("parchis", [Guest()])
    assert (counts(Frame(site)), counts(client)) == ({"ludo": 1}, {"parchis": 1})


@pytest.mark.parametrize(
    "change", [{"public": False}, {"no_new_games": True}, {"has_public_tables": False}]
)
def test_nobody_is_counted_where_the_listing_seats_nobody(client, change):
    wait_for_anyone(Client())
    set_listing("ludo", **change)
    assert counts(client) == {}


def test_nobody_is_counted_for_a_visitor_who_may_not_join(client, settings):
    wait_for_anyone(Client())
    member = client_of(Account())
    set_listing("ludo", needs_sign_in=True)
    assert (counts(client), counts(member)) == ({}, {"ludo": 1})
    settings.BOARD_ARCADE = {"MAY_PLAY": f"{__name__}.refuses_everyone"}
    assert counts(member) == {}


@pytest.mark.parametrize("rooms", [1, 12])
def test_it_is_never_cached_sets_no_cookie_and_takes_two_queries(
    client, rooms, django_assert_num_queries
):
    for number in range(rooms):
        room(("ludo", "parchis", "backgammon")[number % 3], [Guest()])
    with django_assert_num_queries(2):
        answer = client.get(PATH, headers=JSON)
    assert sum(each["count"] for each in answer.json()["waiting"].values()) == rooms
    assert "no-store" in answer["Cache-Control"]
    assert not answer.cookies


def test_the_tag_is_the_same_whoever_waits():
    tag = Template("{% load board_arcade %}{% arcade_catalog %}")
    before = tag.render(Context())
    room("ludo", [Guest()])
    assert tag.render(Context()) == before
