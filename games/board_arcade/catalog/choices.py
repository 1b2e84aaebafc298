"""The choices beside a listing's Play button, which are remembered for the next visit."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.http import HttpRequest

from board_arcade.display.long_games import length_notes
from board_arcade.display.summaries import switched_on
from board_arcade.engine.contract.game import Option, Options, Setup
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.matches.state import NORMAL, Match
from board_arcade.players import identity
from board_arcade.web.refusals import explain

from .models import Listing


class ChoicesForm(forms.Form):
    """The seats, colour, level and switches beside Play. One left out takes its default."""

    setup: Setup

    def __init__(self, listing: Listing, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        game = listing.engine
        self.listing, self.variant = listing, _variant_in(data, listing)
        self.preset = _preset_with(self.variant, listing)
        with Guard(game.name):
            self.colours = game.colours(self.preset)
        self.default_seats = game.usual_setup(listing.preset).seats
        self.offered = [option for option in game.options if self._is_offered(option)]
        # Only what was sent gets a field, because most of the catalog's cards have nothing.
        colours = [side.colour for side in self.colours]
        self._add_list("players", listing.seat_counts, int)
        self._add_list("colour", colours, str)
        self._add_list("level", game.levels, str)
        for option in self.offered:
            if option.choices:
                self._add_list(f"option-{option.name}", option.choices, str)
            elif f"option-{option.name}" in data:
                self.fields[f"option-{option.name}"] = forms.BooleanField(required=False)
        self.full_clean()

    def _add_list(self, name: str, values: Iterable[object], kind: Callable[[Any], Any]) -> None:
        if self.data.get(name):
            choices = [(value, value) for value in values]
            self.fields[name] = forms.TypedChoiceField(choices=choices, coerce=kind)

    def _is_offered(self, option: Option) -> bool:
        """Whether players may set an option. Most choices, such as the board, are a tag's."""
        is_free = option.name not in self.listing.locked
        return is_free and (option.is_switch or option.beside_play) and option.applies(self.preset)

    def _options(self) -> dict[str, str | bool]:
        """The listing's preset, with the player's switches."""
        preset = self.preset
        return {name: self.cleaned_data.get(f"option-{name}", preset[name]) for name in preset}

    def clean(self) -> None:
        game, chosen = self.listing.engine, self.cleaned_data
        self.seats = chosen.get("players", self.default_seats)
        self.level = chosen.get("level", NORMAL)
        colours = [side.colour for side in self.colours]
        self.colour = colours.index(chosen["colour"]) if "colour" in chosen else 0
        try:
            with Guard(game.name, BadSetup):
                self.setup = game.set_up(self._options(), self.seats, self.colour, solo=True)
        except BadSetup as error:
            raise forms.ValidationError(str(error)) from error
        except GameFailed as error:
            raise forms.ValidationError(explain(error)["message"]) from error

    def problem(self) -> str:
        return " ".join(str(message) for errors in self.errors.values() for message in errors)

    def chosen(self) -> dict[str, Any]:
        """The valid answers, as they would be posted."""
        names = [name for name in ("players", "colour", "level") if name in self.cleaned_data]
        return {name: self.cleaned_data[name] for name in names} | self.chosen_switches()

    def chosen_switches(self) -> dict[str, Any]:
        """The options that differ from the listing's preset, as they would be posted."""
        preset = self.listing.preset
        return {f"option-{name}": on for name, on in self._options().items() if on != preset[name]}

    def describes(self, match: Match) -> bool:
        """Whether a match has these seats, level and options, and the colour if one was chosen."""
        setup, wanted = match.setup, (self.seats, self.level, self.setup.options)
        has_colour = "colour" not in self.cleaned_data or setup.colour == self.setup.colour
        return has_colour and (setup.seats, match.settings.level, setup.options) == wanted

    def card(self) -> dict[str, Any]:
        """The template context of the listing's card."""
        listing, options = self.listing, self._options()
        lists = (listing.seat_counts, self.colours, listing.engine.levels)
        defaults = (self.default_seats, NORMAL, 0, listing.preset)
        return {
            "listing": listing,
            "text": listing.text,
            "fewest": min(listing.seat_counts),
            "most": max(listing.seat_counts),
            "minutes": listing.minutes,
            "has_choices": bool(self.offered) or any(len(each) > 1 for each in lists),
            "is_changed": (self.seats, self.level, self.colour, options) != defaults,
            "variant": self.variant,
            "seat_counts": listing.seat_counts,
            "players": self.seats,
            "length_notes": length_notes(
                listing.engine, options, listing.seat_counts, listing.locked
            ),
            "levels": listing.engine.levels,
            "level": self.level,
            "colours": self.colours,
            "colour": self.colours[self.colour] if self.colours else None,
            "options": [(each, options[each.name]) for each in self.offered if not each.house_rule],
            "house_rules": [(each, options[each.name]) for each in self.offered if each.house_rule],
            "switches": switched_on(listing.engine, options),
        }


def _variant_in(data: Mapping[str, Any], listing: Listing) -> dict[str, str]:
    """What `data` picks for the unlocked options that have choices, such as the board."""
    return {
        option.name: data[f"option-{option.name}"]
        for option in listing.engine.options
        if data.get(f"option-{option.name}") in option.choices and option.name not in listing.locked
        if not option.beside_play
    }


def _preset_with(variant: Mapping[str, str], listing: Listing) -> Options:
    """The listing's options in this variant, less the unlocked ones that do not apply to it."""
    if not variant:
        return listing.preset
    preset = {**listing.preset, **variant}
    unfit = [each for each in listing.engine.options if not each.applies(preset)]
    return preset | {each.name: each.default for each in unfit if each.name not in listing.locked}


def catalog_card(form: ChoicesForm, request: HttpRequest | None) -> dict[str, Any]:
    """A card that leads to the listing's home: by a form on this site, and by a link to another."""
    home = form.listing.homepage
    is_here = home is not None and home.is_on_this_site(request)
    return {**form.card(), "leads_home": is_here, "is_link": home is not None and not is_here}


def valid_or_default(listing: Listing, data: Mapping[str, Any]) -> ChoicesForm:
    form = ChoicesForm(listing, data)
    return form if form.is_valid() else ChoicesForm(listing, {})


def choices_of(listing: Listing, match: Match) -> ChoicesForm:
    """The choices that would open a match like this one, as far as the listing still has them."""
    setup, preset = match.setup, listing.preset
    data: dict[str, Any] = {
        f"option-{name}": value
        for name, value in setup.options.items()
        if value != preset.get(name)
    }
    data["players"] = setup.seats
    if match.settings.level in listing.engine.levels:
        data["level"] = match.settings.level
    with Guard(match.header):
        if colours := listing.engine.colours(setup.options):
            data["colour"] = colours[setup.colour].colour
    return valid_or_default(listing, data)


def remembered(request: HttpRequest, listing: Listing) -> ChoicesForm:
    """The visitor's last choices, unless the listing has changed so that they no longer fit."""
    memory = identity.recall(request, "choices", {})
    return valid_or_default(listing, memory.get(listing.key.hex, {}))


def in_address(request: HttpRequest, listing: Listing) -> ChoicesForm | None:
    """What the address chooses, as it does for a tag with arguments."""
    form = ChoicesForm(listing, request.GET) if request.GET else None
    return form if form and form.is_valid() and (form.fields or form.variant) else None


def wished(request: HttpRequest, listing: Listing) -> ChoicesForm:
    return in_address(request, listing) or remembered(request, listing)


def remember(request: HttpRequest, form: ChoicesForm) -> None:
    """Keeps the choices in the session, unless they show anyway or no card could undo them."""
    if form.variant or form.card() == remembered(request, form.listing).card():
        return
    memory = identity.recall(request, "choices", {})
    identity.remember(request, "choices", {**memory, form.listing.key.hex: form.chosen()})
