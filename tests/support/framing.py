"""A registered site's frame, on Django's test client."""

import json
import re
import time

import jwt
from django.test import Client

from board_arcade.matches import commands
from board_arcade.models import HostSite
from board_arcade.storage import reading, store

from .deciding import bots_choice

JSON = {"Accept": "application/json"}


def register_site(key="blog", origins="https://blog.example"):
    return HostSite.objects.create(name=key.title(), key=key, origins=origins)


def voucher(site, secret=None, algorithm="HS256", **changes):
    """A good JWT, but for `changes`. None removes a claim."""
    claims = {"iss": site.key, "aud": "board-arcade", "sub": "42", "exp": int(time.time()) + 300}
    kept = {name: value for name, value in {**claims, **changes}.items() if value is not None}
    return jwt.encode(kept, site.secret if secret is None else secret, algorithm)


class Frame(Client):
    """Sends its token, and like a browser that blocks third-party cookies, no cookie."""

    def __init__(self, site, voucher="", guest="", **more):
        super().__init__(enforce_csrf_checks=True)
        fields = {"voucher": voucher, "guest": guest, **more}
        self.entry = self.post(f"/host-sites/{site.key}/enter/", fields).json()
        self.guest, self.problem = self.entry["guest"], self.entry["problem"]
        self.defaults["HTTP_X_ARCADE_TOKEN"] = self.entry["token"]

    def request(self, **request):
        self.cookies.clear()
        return super().request(**request)


def ask_for_room(client, slug="snakes-and-ladders", **headers):
    return client.post(f"/games/{slug}/play/", {"room": ""}, headers={**JSON, **headers})


def open_room(client, slug="snakes-and-ladders"):
    """Returns the room's code."""
    return ask_for_room(client, slug).json()["part"].split("/")[-3]


def act(client, code, do, /, **fields):
    return client.post(f"/tables/{code}/act/", {"do": do, **fields}, headers=JSON)


def config_in(response):
    """From a page, or from the JSON with which a first tap is answered."""
    html = json.loads(response.text)["html"] if response.text.startswith("{") else response.text
    return json.loads(re.search(r"data-config hidden><script[^>]*>(.*?)</script", html)[1])


def frame_config(response):
    return json.loads(re.search(r"data-frame hidden><script[^>]*>(.*?)<", response.text)[1])


def seats_of(client, code):
    return config_in(client.get(f"/tables/{code}/part/"))["seats"]


def start(code):
    match = reading.load(code)
    players = frozenset(person.player for person in match.seated())
    for command in (commands.Start(), commands.Seed("")):
        match = store.run(match, command, players)
    return match


def play_out(match):
    """Play every seat's first move until someone wins."""
    players = frozenset(person.player for person in match.seated())
    while not match.position.winners:
        if not match.person_in(match.position.turn):
            command = commands.Tick(players, hurry=True, choice=bots_choice(match))
        elif match.position.moves:
            command = commands.Move(match.actions, f"move {match.position.moves[0].origin}")
        else:
            command = commands.Roll(match.actions)
        match = store.run(match, command, players)
    return match
