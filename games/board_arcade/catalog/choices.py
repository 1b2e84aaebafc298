"""The choices beside a listing's Play button, which are remembered for the next visit."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from board_arcade.display.summaries import switched_on
from board_arcade.engine.contract.game import Option, Setup
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.matches.state import NORMAL
from board_arcade.players import identity
from board_arcade.web.refusals import explain

from .models import Listing


class ChoicesForm(forms.Form):
    """The seats, colour, level and switches beside Play. One left out takes its default."""

    setup: Setup

    def __init__(self, listing: Listing, data: Mapping[str, Any]) -> None:
        super().__init__(data, auto_id=False)
        self.listing = listing
        game, preset = listing.engine, listing.preset
        self.colours = game.colours(preset)
        self.preset, self.seat_counts = preset, listing.seat_counts
        self.default_seats = game.largest_setup(preset).seats
        self.offered = [option for option in game.options if self._is_offered(option)]
        self.fields["players"] = forms.TypedChoiceField(
            label=_("Players"),
            choices=[(count, count) for count in self.seat_counts],
            coerce=int,
            required=False,
        )
        self.fields["colour"] = forms.ChoiceField(
            label=_("Colour"),
            choices=[(side.colour, side.name) for side in self.colours],
            required=False,
        )
        self.fields["level"] = forms.ChoiceField(
            label=_("Bots"), choices=list(game.levels.items()), required=False
        )
        for option in self.offered:
            self.fields[f"option-{option.name}"] = forms.BooleanField(required=False)

    def _is_offered(self, option: Option) -> bool:
        """Whether players may set an option. A choice, such as the board, is the listing's."""
        is_free = option.name not in self.listing.locked
        return is_free and option.is_switch and option.applies(self.preset)

    def _switches(self) -> dict[str, bool]:
        """The switches that the player has changed from the listing's preset."""
        given = (option.name for option in self.offered if f"option-{option.name}" in self.data)
        values = {name: self.cleaned_data[f"option-{name}"] for name in given}
        return {name: value for name, value in values.items() if value != self.preset[name]}

    def clean(self) -> None:
        game, chosen = self.listing.engine, self.cleaned_data
        colours = [side.colour for side in self.colours]
        colour = colours.index(chosen["colour"]) if chosen.get("colour") else 0
        options = {**self.preset, **self._switches()}
        try:
            with Guard(game.name, BadSetup):
                seats = chosen.get("players") or self.default_seats
                self.setup = game.set_up(options, seats, colour, solo=True)
        except BadSetup as error:
            raise forms.ValidationError(str(error)) from error
        except GameFailed as error:
            raise forms.ValidationError(explain(error)["message"]) from error

    @property
    def level(self) -> str:
        return str(self.chosen().get("level", NORMAL))

    @property
    def has_choices(self) -> bool:
        lists = (self.seat_counts, self.colours, self.listing.engine.levels)
        return bool(self.offered) or any(len(each) > 1 for each in lists)

    def problem(self) -> str:
        return " ".join(str(message) for errors in self.errors.values() for message in errors)

    def chosen(self) -> dict[str, Any]:
        """The valid answers, as they would be posted."""
        self.is_valid()
        answers = {name: self.cleaned_data.get(name) for name in ("players", "colour", "level")}
        return {name: value for name, value in answers.items() if value} | self.chosen_switches()

    def chosen_switches(self) -> dict[str, Any]:
        self.is_valid()
        return {f"option-{name}": value for name, value in self._switches().items()}

    def display(self) -> dict[str, Any]:
        chosen = self.chosen()
        counts, options = self.seat_counts, {**self.preset, **self._switches()}
        colour = next((s for s in self.colours if s.colour == chosen.get("colour")), None)
        return {
            "seat_counts": counts,
            "players": chosen.get("players", self.default_seats),
            "levels": self.listing.engine.levels,
            "level": self.level,
            "colours": self.colours,
            "colour": colour or next(iter(self.colours), None),
            "options": [(each, options[each.name]) for each in self.offered if not each.house_rule],
            "house_rules": [(each, options[each.name]) for each in self.offered if each.house_rule],
            "switches": switched_on(self.listing.engine, options),
        }


def remembered(request: HttpRequest, listing: Listing) -> ChoicesForm:
    form = ChoicesForm(listing, identity.recall(request, "choices", {}).get(listing.key.hex, {}))
    # The listing may have changed since.
    return form if form.is_valid() else ChoicesForm(listing, {})


def wished(request: HttpRequest, listing: Listing) -> ChoicesForm:
    """What the address chooses, as after a tag's form without scripts, or else the last choices."""
    form = ChoicesForm(listing, request.GET) if request.GET else None
    return form if form and form.is_valid() and form.chosen() else remembered(request, listing)


def remember(request: HttpRequest, form: ChoicesForm) -> None:
    """Keeps the choices in the session, unless they would be shown anyway."""
    if form.display() == remembered(request, form.listing).display():
        return
    memory = identity.recall(request, "choices", {})
    identity.remember(request, "choices", {**memory, form.listing.key.hex: form.chosen()})


def card(form: ChoicesForm) -> dict[str, Any]:
    """The template context of a listing's card."""
    return {
        "listing": form.listing,
        "text": form.listing.text,
        "fewest": min(form.seat_counts),
        "most": max(form.seat_counts),
        "minutes": form.listing.minutes,
        "choices": form.display(),
        "has_choices": form.has_choices,
    }
