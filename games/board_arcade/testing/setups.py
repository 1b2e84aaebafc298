"""The choices of options and seats that a game allows, and what each must provide."""

import math
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random
from typing import Any

from django.contrib.staticfiles import finders

from board_arcade.display.guide import guide_context
from board_arcade.engine.contract.game import BoardGame, Option, Setup, TextOption
from board_arcade.engine.contract.presenter import Presenter
from board_arcade.engine.contract.rules import BadSetup, TurnRules
from board_arcade.matches.state import NORMAL

from .drawing import check_pieces, render
from .playing import check_value
from .trials import Fault, checking, describe, require_words

MOST_COMBINATIONS = 100
LONGEST_NAME = 50
THEME_COLOURS = ("red", "green", "blue", "teal", "purple", "yellow", "orange", "sky", "plum")
COLOURS = (*THEME_COLOURS, "black", "white")
SHAPES = ("circle", "square", "diamond", "hexagon", "triangle", "cross")


def check_attributes(game: BoardGame, seed: int) -> None:
    if not isinstance(game, BoardGame):
        raise Fault("A game must subclass `BoardGame`, or `Game` if it is a race.")
    name = getattr(game, "name", None)
    if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME:
        raise Fault(f"Give the game a `name` of 1 to {LONGEST_NAME} characters, not {name!r}.")
    if game.levels and NORMAL not in game.levels:
        raise Fault(f"Add {NORMAL!r} to `levels`, since stand-ins play at that level.")
    if game.usual_seats not in (None, *game.seat_counts):
        raise Fault(f"`usual_seats` must be one of the `seat_counts`, not {game.usual_seats!r}.")
    for option in game.options:
        if not option.accepts(option.default):
            raise Fault(
                f"The default of the option {option.name!r} must be one of its `choices`, "
                "or True or False if it has none."
            )
        if isinstance(option, TextOption):
            _check_text(option, seed)


def every_setup(game: BoardGame, seed: int) -> list[Setup]:
    names = [option.name for option in game.options]
    setups = []
    for *values, seats in _combinations(game, Random(seed)):
        options = dict(zip(names, values, strict=True))
        where = partial(describe, game.name, options, seats, seed)
        with checking("setting the game up", where), suppress(BadSetup):
            setups.append(game.set_up(options, seats))
    with checking("setting the game up", lambda: f"game {game.name!r}"):
        if not any(setup.options == game.complete({}) for setup in setups):
            raise Fault("`rules` must accept the default options with one of the `seat_counts`.")
    return setups


def _combinations(game: BoardGame, chance: Random) -> list[tuple[Any, ...]]:
    """The choices to try, each as a value for every option and then the number of seats."""
    values = [_values(option) for option in game.options]
    if math.prod(map(len, values)) * len(game.seat_counts) <= MOST_COMBINATIONS:
        return list(product(*values, game.seat_counts))
    defaults = [option.default for option in game.options]
    chosen: list[tuple[Any, ...]] = [
        (*defaults[:index], value, *defaults[index + 1 :], seats)
        for index, own in enumerate(values)
        for value, seats in product(own, game.seat_counts)
    ]
    chosen = list(dict.fromkeys(chosen))
    for _ in range(MOST_COMBINATIONS - len(chosen)):
        chosen.append((*map(chance.choice, values), chance.choice(game.seat_counts)))
    return list(dict.fromkeys(chosen))


def _values(option: Option) -> tuple[str | bool, ...]:
    if isinstance(option, TextOption):
        return option.default, *option.examples
    return tuple(option.choices) or (False, True)


def _check_text(option: TextOption, seed: int) -> None:
    suggested = [option.suggest(Random(seed))] if option.suggest_label else []
    for text in (option.default, *option.examples, *suggested):
        stored = option.checked(text)
        if not isinstance(stored, str) or option.checked(stored) != stored:
            raise Fault(f"`read` of {option.name!r} must give text that it reads back unchanged.")
    if option.checked(option.default) != option.default:
        raise Fault(f"`read` must leave the default of {option.name!r} as it is.")


def check_setup(setup: Setup) -> None:
    """Races are spared the demands, here and elsewhere, that came after their release."""
    rules, seats = setup.turns, range(setup.seats)
    if not isinstance(rules, TurnRules) or getattr(rules, "seats", None) != setup.seats:
        raise Fault("`rules` must return your `TurnRules`, made with `setup.seats`.")
    if not isinstance(setup.presenter, Presenter):
        raise Fault("`presenter` must return your `Presenter`, made with `setup.rules`.")
    if not setup.is_race and not 1 <= setup.seats <= 6:
        raise Fault("Each of the `seat_counts` must be from 1 to 6.")
    require_words(setup.game.title(setup.options), "title")
    for option in setup.game.options:
        for sentence in option.describe(setup) if isinstance(option, TextOption) else ():
            require_words(sentence, "describe")
    _check_sides(setup)
    members = [seat for team in rules.teams() for seat in team]
    if len(set(members)) < len(members) or not set(members) <= set(seats):
        raise Fault(f"`teams` must name real seats, and none twice, not {rules.teams()!r}.")
    for turn in seats:
        state = rules.start(turn)
        check_value(state)
        if rules.start(turn) != state:
            raise Fault(
                "`start` gave two states that are not equal. A state must be an immutable value, "
                "such as a NamedTuple, and must not depend on chance."
            )
        if getattr(state, "turn", None) != turn:
            raise Fault(f"`start({turn})` must give a state whose `turn` is {turn}.")
        if rules.result(state):
            raise Fault("`result` must be None for the state that `start` gives.")


def _check_sides(setup: Setup) -> None:
    if len(setup.sides) != setup.seats:
        raise Fault(f"`sides` must give one side for each seat, not {len(setup.sides)}.")
    for number, side in enumerate(setup.sides):
        looks = [(each.colour, each.shape) for each in setup.sides[:number]]
        if (side.colour, side.shape) in looks and not setup.is_race:
            raise Fault(f"Two `sides` are each a {side.colour} {side.shape}. Make them differ.")
        require_words(side.name, "Side.name")
        if side.shape not in SHAPES:
            raise Fault(f"A side's shape must be one of {SHAPES}, not {side.shape!r}.")
        if side.colour not in COLOURS and not setup.game.stylesheet:
            raise Fault(
                f"A side's colour must be one of {COLOURS}, not {side.colour!r}, unless the "
                "game's `stylesheet` defines it."
            )


def check_files(setup: Setup) -> None:
    """Checks the guide, and the static files that the game names."""
    game, options = setup.game, setup.options
    optional = {"stylesheet": game.stylesheet, "poster": game.poster(options)}
    named = {"cover": game.cover(options)} | {key: path for key, path in optional.items() if path}
    for source, path in named.items():
        if not path or not finders.find(path):
            raise Fault(
                f"`{source}` names the static file {path!r}, which was not found. Is the game's "
                "app in INSTALLED_APPS?"
            )
    minutes = game.typical_minutes(options)
    if not isinstance(minutes, int | float | None):
        raise Fault(f"`typical_minutes` must give a number or None, not {minutes!r}.")
    for state in setup.presenter.illustrations().values():
        check_pieces(setup, state)
    render(game.guide(options), "guide", guide_context(setup))
