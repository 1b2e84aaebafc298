"""Asks for a seat's code and uses it, on Django's test client."""

import re

from board_arcade.storage import reading

from .framing import JSON, act


def ask(client, table, seat=0, **headers):
    person = reading.load(table).seats[seat]
    return client.post(f"/tables/{table}/seat-code/", {"person": person}, headers=JSON | headers)


def code_for(client, table, seat=0):
    return re.search(r"data-code>([\w-]+)<", ask(client, table, seat).json()["html"])[1]


def take(client, table, code):
    return (act(client, table, "take_seat", code=code).json()["refused"] or {}).get("code")
