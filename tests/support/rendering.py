"""Renders a `Bench`'s table for one of its players, without a database."""

import time
from html import unescape
from types import SimpleNamespace
from unittest.mock import patch

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.utils.html import strip_tags

from board_arcade.tables import context, room

from .visiting import Page

CATALOG = SimpleNamespace(
    links=lambda *listing: {"catalog": "/"},
    home_of=lambda *listing: None,
    public_listing=lambda *listing: None,
)


class Shown:
    def __init__(self, bench, player):
        request = RequestFactory().get("/")
        request.user, request.session = AnonymousUser(), {}
        players = frozenset({player})
        with (
            patch.object(context, "players_of", return_value=players),
            patch.object(room, "players_of", return_value=players),
            patch.object(time, "time", return_value=bench.now),
        ):
            table = context.table_context(request, bench.match, CATALOG)
        self.text = render_to_string("board_arcade/table/table.html", {"table": table})
        self.config = table["config"]
        self.buttons = [fields for action, fields in Page(self).buttons if action.endswith("/act/")]
        self.verbs = {fields["do"] for fields in self.buttons}

    @property
    def words(self):
        body = self.text.partition("<div data-config")[0]
        return " ".join(unescape(strip_tags(body)).split())
