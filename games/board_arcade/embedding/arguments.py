"""Reads the seats, level and options that a host gives to `arcade_game`."""

from collections.abc import Mapping

from board_arcade.catalog.choices import ChoicesForm
from board_arcade.catalog.models import Listing
from board_arcade.engine.contract.game import TextOption

SWITCH = {"true": "true", "on": "true", "1": "true", "false": "false", "off": "false", "0": "false"}


class BadArgument(Exception):
    """Its message tells the site's owner what is wrong."""


def read(listing: Listing, arguments: Mapping[str, object]) -> tuple[dict[str, str], list[str]]:
    """The arguments that can be used, as fields of a `ChoicesForm`, and why the others cannot."""
    fields, problems = {}, []
    for name, value in arguments.items():
        # An empty variable, such as a field that an editor left blank, is as if left out.
        if typed := "" if value is None else str(value).strip().lower():
            try:
                fields.update(_field(listing, name, typed))
            except BadArgument as error:
                problems.append(f"{name}={value!r} is ignored. {error}")
    if problem := _clash(listing, fields):
        return {}, [*problems, f"All its arguments are ignored. {problem}"]
    return fields, problems


def _field(listing: Listing, name: str, typed: str) -> dict[str, str]:
    game = listing.engine
    options = {option.name: option for option in game.options}
    if name == "players":
        return {name: _one_of(typed, {str(count): str(count) for count in listing.seat_counts})}
    if name == "level":
        if not game.levels:
            raise BadArgument("This game's bots have no levels.")
        return {name: _one_of(typed, {level.lower(): level for level in game.levels})}
    if name not in options:
        free = [each for each in options if not _is_fixed(listing, each)]
        known = ["theme", "players", *(["level"] if game.levels else []), *free]
        raise BadArgument(f"The arguments are: {', '.join(known)}.")
    choices = {choice.lower(): choice for choice in options[name].choices}
    if _is_fixed(listing, name):
        if typed != str(listing.preset[name]).lower():
            raise BadArgument("That option is locked. Change the listing in the admin.")
        return {}
    return {f"option-{name}": _one_of(typed, choices or SWITCH)}


def _is_fixed(listing: Listing, name: str) -> bool:
    texts = [each.name for each in listing.engine.options if isinstance(each, TextOption)]
    return name in listing.locked or name in texts


def _one_of(typed: str, allowed: Mapping[str, str]) -> str:
    if typed not in allowed:
        raise BadArgument(f"It can be: {', '.join(dict.fromkeys(allowed.values()))}.")
    return allowed[typed]


def _clash(listing: Listing, fields: Mapping[str, str]) -> str:
    """Why these fields do not go together, or ""."""
    form = ChoicesForm(listing, fields)
    for option in listing.engine.options:
        if fields.get(f"option-{option.name}") == "true" and option not in form.offered:
            needs = " and ".join(f"{name}={value!r}" for name, value in option.needs.items())
            return f"{option.name} needs {needs}."
    return form.problem()
