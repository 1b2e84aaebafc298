"""A listing's form, with a field and a lock for each option of each installed game."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy as _

from board_arcade.display.summaries import title_of
from board_arcade.engine.contract.game import BoardGame, Option, Options, TextOption
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.registry import installed_games
from board_arcade.web.pictures import PictureField, ask_for_pictures_again

from ..covers import encode_cover
from ..models import Listing, Status
from .translating import TranslatedForm

PreviewUrl = Callable[[BoardGame, Option], str]


def game_name(game: BoardGame) -> str:
    """Every title that a game goes by, such as “Ludo / Parchís”."""
    variants = [{o.name: choice} for o in game.options for choice in o.choices]
    titles = (title_of(game, options) for options in [{}, *variants])
    return " / ".join(dict.fromkeys(titles))


def game_label(name: str) -> str:
    if game := installed_games().get(name):
        return game_name(game)
    return gettext("%(game)s (not installed)") % {"game": name}


def value_name(game: BoardGame, option: Option) -> str:
    return f"option-{game.name}-{option.name}"


def lock_name(game: BoardGame, option: Option) -> str:
    return f"lock-{game.name}-{option.name}"


def field_names(game: BoardGame, option: Option) -> tuple[str, ...]:
    """The names of an option's form fields. Text has no lock, as players cannot change it."""
    locks = () if isinstance(option, TextOption) else (lock_name(game, option),)
    return value_name(game, option), *locks


def typed_options(game: BoardGame, data: Mapping[str, Any]) -> Options:
    """A game's options, read from a form's cleaned data or from what a browser posts."""
    options: dict[str, str | bool] = {}
    for option in game.options:
        value = data.get(value_name(game, option), "")
        options[option.name] = bool(value) if option.is_switch else value or option.default
    return options


class TypedText(forms.Field):
    """A text field that checks nothing, since it is ignored unless its game is chosen."""

    def to_python(self, value: Any) -> str:
        return str(value or "")


def text_field(option: TextOption, preview_url: str, **shared: Any) -> forms.Field:
    attrs = {
        "class": "vLargeTextField ba-option-field",
        "rows": 4,
        "spellcheck": "false",
        "data-preview": preview_url,
        "data-suggest": option.suggest_label,
        "data-failed": gettext("The preview could not be loaded."),
    }
    return TypedText(widget=forms.Textarea(attrs), **shared)


def game_fields(listing: Listing | None, preview_url: PreviewUrl) -> dict[str, forms.Field]:
    names = dict.fromkeys([*installed_games(), *([listing.game] if listing else [])])
    choices = [(name, game_label(name)) for name in names]
    fields: dict[str, forms.Field] = {"game": forms.ChoiceField(label=_("Game"), choices=choices)}
    for game in installed_games().values():
        own = listing if listing and listing.game == game.name else Listing()
        for option in game.options:
            shared: dict[str, Any] = {
                "label": option.label,
                "help_text": option.help,
                "initial": own.options.get(option.name, option.default),
                "required": False,
            }
            name = value_name(game, option)
            if isinstance(option, TextOption):
                fields[name] = text_field(option, preview_url(game, option), **shared)
                continue
            if option.choices:
                fields[name] = forms.ChoiceField(choices=list(option.choices.items()), **shared)
            else:
                fields[name] = forms.BooleanField(**shared)
            fields[lock_name(game, option)] = forms.BooleanField(
                label=gettext("Lock “%(option)s”") % {"option": option.label},
                required=False,
                initial=option.name in own.locked,
            )
    return fields


class ListingForm(TranslatedForm):
    cover = PictureField(
        encode_cover,
        label=_("Upload a cover"),
        help_text=_("A JPEG, PNG, WebP or GIF of up to 20 MB. It is cropped to 8:5."),
    )
    remove_cover = forms.BooleanField(label=_("Go back to the game's own cover"), required=False)

    def full_clean(self) -> None:
        super().full_clean()
        ask_for_pictures_again(self)
        if not self.is_bound or self.errors:
            return
        if (cover := self.cleaned_data.get("cover") or b"") or self.cleaned_data.get(
            "remove_cover"
        ):
            self.instance.set_cover(cover)

    def clean(self) -> None:
        super().clean()
        data, listing = self.cleaned_data, self.instance
        if data.get("status") == Status.SCHEDULED and not data.get("publish_at"):
            self.add_error("publish_at", _("Say when the scheduled listing should appear."))
        if game := installed_games().get(data.get("game", "")):
            listing.game, listing.options = game.name, dict(typed_options(game, data))
            listing.locked = [each.name for each in game.options if data.get(lock_name(game, each))]
            if self._check_each_option(game) and (problem := listing.options_problem()):
                self.add_error(None, problem)

    def _check_each_option(self, game: BoardGame) -> bool:
        """Returns whether the game accepts them all. A refusal is shown at its field."""
        options, is_accepted = self.instance.options, True
        for option in game.options:
            try:
                # `options_problem` reports a game that fails.
                with suppress(GameFailed), Guard(game.name, BadSetup):
                    options[option.name] = option.checked(options[option.name])
                    option.check_new(options[option.name])
            except BadSetup as error:
                self.add_error(value_name(game, option), str(error))
                is_accepted = False
        return is_accepted
