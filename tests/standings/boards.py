"""Puts accounts on the leaderboard of Four in a Row, and reads it in each form."""

from django.contrib.auth.models import User
from django.template import Context, Template
from django.test import Client
from django.utils import timezone

from board_arcade.models import Competitor, Listing, Standing
from board_arcade.moments import week_of
from tests.support.hosting import FOUR

PAGE, FEED = f"/games/{FOUR}/leaderboard/", f"/games/{FOUR}/leaderboard.json"
FRAME = f"/embed/{FOUR}/leaderboard/"
OWN_PAGE = "/your-matches/"
COMPETITORS = "/admin/board_arcade/competitor/"


def rank(*names):
    """Returns a new user for each name. They are on both lists, in this order."""
    key, made = Listing.objects.get(slug=FOUR).key, []
    for name in names:
        made.append(User.objects.create(username=f"{User.objects.count()}@example.com"))
        Standing.objects.create(
            competitor=Competitor.objects.create(subject=made[-1].pk, name=name),
            listing=key,
            ranked_rating=1000,
            played=5,
            week=week_of(timezone.now()),
            wins=1,
        )
    return made


def tag():
    return Template('{% load board_arcade %}{% arcade_leaderboard "four-in-a-row" %}').render(
        Context()
    )


def every_form():
    return [*(Client().get(path).text for path in (PAGE, FEED, FRAME)), tag()]


def wins(site=""):
    return [
        (x["place"], x["name"], x["wins"])
        for x in Client().get(FEED, {"host": site}).json()["wins"]
    ]
