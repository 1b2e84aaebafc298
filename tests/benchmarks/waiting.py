"""Times what reads matches by the day, with 10,000 and with 100,000 of them waiting.

The copied matches have no logs, so a replay of one would mark it as damaged.
"""

import random
import time
from functools import partial
from io import StringIO

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from board_arcade import results
from board_arcade.hosting import open_table
from board_arcade.models import Participant, Table, Wait

from . import crowd
from .two_sizes import compare_sizes

ROUNDS = 51
ACCOUNTS = (1_000, 10_000)
DAY = 24 * 60 * 60


def waiting():
    usual = settings.BOARD_ARCADE
    settings.BOARD_ARCADE = {**usual, "SEND_MAIL": True, "PUBLIC_URL": "http://localhost"}
    compare_sizes(_cases, ROUNDS, ACCOUNTS, _fill)
    settings.BOARD_ARCADE = usual


def _fill(accounts):
    users, due_at = crowd.fill(accounts), time.time() + 3 * DAY
    copies = Table.objects.filter(number__gte=crowd.FIRST)
    awaited = Participant.objects.filter(table__in=copies, seat=0)
    rows = [(x.table_id, x.pk, x.player_id.hex, due_at, due_at - DAY) for x in awaited]
    unfinished = {"stage": "playing", "ending": "", "ended_at": None, "number": None}
    copies.update(days=3, turn=0, due_at=due_at, **unfinished)
    Wait.objects.all().delete()
    open_table("four-in-a-row", User.objects.filter(username__in="ab"), days=3)
    Wait.objects.update(mail_at=None)
    crowd.copy_rows(Wait, "table_id person_id player_id due_at remind_at", rows)
    return users


def _cases(users):
    chance = random.Random(2)

    def someone():
        """A user who is awaited."""
        user = User.objects.get(pk=chance.choice(users.ordinary))
        return user if Wait.objects.filter(player__user=user).exists() else someone()

    def page(path):
        client = Client(headers={"host": "localhost"})
        client.force_login(someone())
        # The first visit notes the user's language.
        client.get("/your-matches/preferences/")
        return lambda: "Your turn" in client.get(path).text

    def due():
        assert not Table.objects.exclude(damage="").exists()
        return partial(_due, StringIO())

    return {
        "`waiting_for`": lambda: partial(results.waiting_for, someone()),
        "A player's list": partial(page, "/your-games/"),
        "The catalog": partial(page, "/"),
        "`arcade_due`": due,
    }


def _due(said):
    call_command("arcade_due", stdout=said)
    return said.getvalue() == "Tables started or ended: 0.\n"
