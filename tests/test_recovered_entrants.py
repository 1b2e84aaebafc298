"""Migration 0010 gives earlier matches what the app itself would have stored."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from board_arcade.matches import commands
from board_arcade.models import LogEntry, Participant, SiteMatch, Table
from board_arcade.results import finished_matches, matches_of
from board_arcade.storage import reading, store
from tests.support.framing import Frame, act, open_room, play_out, register_site, start
from tests.support.hosting import figures, signed_in, users

pytestmark = pytest.mark.django_db


def forget_and_recover():
    """Leaves the rows as release 0.1 kept them, which had none for someone who had left."""
    Participant.objects.filter(seat=None).exclude(first_seat=None).delete()
    Participant.objects.update(first_seat=None, played_at=None)
    Table.objects.update(outcomes=None)
    SiteMatch.objects.all().delete()
    migration = import_module("board_arcade.migrations.0010_recover_entrants")
    migration.recover(apps, SimpleNamespace(connection=connection))


def room(first, *others):
    code = open_room(first)
    for client in others:
        act(client, code, "join")
    return start(code).header.code


def test_the_log_gives_back_all_but_the_names_of_those_who_left():
    people = users("Ana", "Ben", "Cat")
    ana, ben, cat = map(signed_in, people)
    play_out(reading.load(room(ana, ben, Frame(register_site()))))
    for leavers, is_finished in (([cat, ben], True), ([ana], False), ([ben, ana, cat], False)):
        code = room(ana, ben, cat)
        for client in leavers:
            act(client, code, "leave")
        if is_finished:
            play_out(reading.load(code))
    store.run(reading.load(room(ben, Client())), commands.Stop())
    open_room(ana, "ludo")
    solo = ana.post("/games/ludo/first-tap/", {"do": "roll"}).url
    ana.post(solo + "act/", {"do": "rematch", "confirmed": "on"})
    ana.post("/games/snakes-and-ladders/first-tap/", {"do": "roll"})

    def everything():
        fields = ("place", "quit", "bot_level", "entrant", "entrant_site", "user", "won")
        lists = [finished_matches(), *map(matches_of, people)]
        filed = list(SiteMatch.objects.values_list("site", "number"))
        return filed, [[(x.id, figures(x, *fields)) for x in each] for each in lists]

    before = everything()
    forget_and_recover()
    assert everything() == before
    assert before[0] == [("blog", 1)]
    assert figures(finished_matches()[1], "name", "quit")[:3] == [
        ("Ana", False),
        ("", True),
        ("", True),
    ]


def test_a_deleted_user_stays_erased_and_a_damaged_log_gives_what_the_rows_know():
    ana, ben = users("Ana", "Ben")
    codes = [room(signed_in(ana), signed_in(ben)) for _ in range(2)]
    act(signed_in(ben), codes[0], "leave")
    for code in codes:
        play_out(reading.load(code))
    ben.delete()
    LogEntry.objects.filter(table__code=codes[1], kind="seat").update(data=["junk"])
    forget_and_recover()
    whole, damaged = finished_matches()
    assert figures(whole, "entrant", "quit")[:2] == [(ana, False), (None, True)]
    assert figures(damaged, "entrant")[0] == (ana,)
    assert [seat.place for seat in damaged.seats] == [2 - seat.won for seat in damaged.seats]
