"""Turns a socket message or a form into a command. docs/protocol.md lists the fields.

Joining and rematches are not here. They need the host's permission, and so a request.
"""

import re
from collections.abc import Mapping

from board_arcade.conf import settings
from board_arcade.engine.game import Game
from board_arcade.engine.rules import Refused

from . import commands
from .state import NORMAL, Header

SWITCHED_ON = (True, "on", "true")
SWITCHED_OFF = (False, "", "false", None)


class Fields:
    """Typed access to JSON values and form strings alike."""

    def __init__(self, data: Mapping[str, object]) -> None:
        self.data = data

    def integer(self, name: str) -> int:
        value = self.data.get(name)
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,9}", value.strip()):
            return int(value)
        if type(value) is not int:
            raise Refused("malformed")
        return value

    def text(self, name: str) -> str:
        value = self.data.get(name, "")
        if not isinstance(value, str):
            raise Refused("malformed")
        return value

    def switch(self, name: str) -> bool:
        value = self.data.get(name)
        if value not in SWITCHED_ON and value not in SWITCHED_OFF:
            raise Refused("malformed")
        return value in SWITCHED_ON

    def options(self, game: Game) -> dict[str, str | bool]:
        return {
            option.name: (self.text(f"option-{option.name}") or option.default)
            if option.choices
            else self.switch(f"option-{option.name}")
            for option in game.options
        }


def parse_command(data: Mapping[str, object], header: Header) -> commands.Command:
    fields = Fields(data)
    match fields.text("do"):
        case "roll":
            return commands.Roll(fields.integer("after"))
        case "move":
            return commands.MovePiece(fields.integer("after"), fields.integer("from"))
        case "seed":
            return commands.Seed(fields.text("seed"))
        case "resume":
            return commands.Resume()
        case "react":
            return commands.React(fields.text("key"))
        case "rename":
            return commands.Rename(fields.integer("person"), fields.text("name"))
        case "sit":
            return commands.Sit(fields.integer("person"), fields.integer("seat"))
        case "give_seat":
            return commands.GiveSeat(fields.integer("person"), fields.integer("seat"))
        case "add_bot" | "remove_bot" as verb:
            return commands.SetBot(fields.integer("seat"), present=verb == "add_bot")
        case "remove":
            return commands.Remove(fields.integer("person"))
        case "leave":
            return commands.Leave()
        case "configure":
            return commands.Configure(
                fields.options(header.game),
                fields.integer("seats"),
                fields.integer("clock"),
                listed=fields.switch("listed") and settings.LIST_ROOMS,
                level=fields.text("level") or NORMAL,
            )
        case "pace":
            return commands.SetPace(fields.text("pace"))
        case "start":
            return commands.Start()
    raise Refused("malformed")
