"""A table in a few words, for lists."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from board_arcade.engine.contract.game import BoardGame, Option, Options
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.registry import installed_games
from board_arcade.storage.models import Table

from .naming import in_language
from .time_notes import days_a_turn


class Summary(NamedTuple):
    table: Table
    title: str
    switches: list[str]


def summarise(tables: Iterable[Table]) -> list[Summary]:
    summaries = []
    for table in tables:
        game = installed_games()[table.game]
        title = in_language(table.titles, table.title) or title_of(game, table.options)
        pace = [days_a_turn(table.days)] if table.days else []
        summaries.append(Summary(table, title, pace + switched_on(game, table.options)))
    return summaries


def title_of(game: BoardGame, options: Options) -> str:
    """Never fails, because lists of tables and the pages about a fault need it."""
    with suppress(GameFailed), Guard(game.name):
        return str(game.title(game.complete(options)))
    return game.name


def switched_on(game: BoardGame, options: Options) -> list[str]:
    """The switches that are on, and what players have chosen instead of a default."""
    words = []
    for option in game.options:
        value = options.get(option.name, option.default)
        if option.is_on(options):
            words.append(str(option.label))
        elif option.beside_play and value != option.default and value in option.choices:
            words.append(str(option.choices[str(value)]))
    return words


def house_rules(game: BoardGame, options: Options) -> list[Option]:
    """Those that are on."""
    return [option for option in game.options if option.house_rule and option.is_on(options)]
