"""The flags with which a command chooses a game's options and seats."""

from argparse import ArgumentParser
from typing import Any

SWITCH = {"": True, "true": True, "false": False}


def add_option_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="NAME[=VALUE]",
        help="an option of the game, such as teams; may be repeated",
    )


def chosen_options(flags: dict[str, Any]) -> dict[str, object]:
    given = (option.partition("=") for option in flags["option"])
    return {name: SWITCH.get(value, value) for name, _, value in given}
