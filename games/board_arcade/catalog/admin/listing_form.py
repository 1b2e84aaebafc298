"""A listing's form, with a field and a lock for each option of each installed game."""

from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy as _

from board_arcade.display.summaries import title_of
from board_arcade.engine.contract.game import BoardGame, Option
from board_arcade.engine.registry import installed_games

from .. import covers
from ..models import Listing, Status
from .translating import TranslatedForm


def game_name(game: BoardGame) -> str:
    """Every title that a game goes by, such as “Ludo / Parchís”."""
    variants = [{o.name: choice} for o in game.options for choice in o.choices]
    titles = (title_of(game, options) for options in [{}, *variants])
    return " / ".join(dict.fromkeys(titles))


def game_label(name: str) -> str:
    if game := installed_games().get(name):
        return game_name(game)
    return gettext("%(game)s (not installed)") % {"game": name}


def field_names(game: BoardGame, option: Option) -> tuple[str, str]:
    return f"option-{game.name}-{option.name}", f"lock-{game.name}-{option.name}"


def game_fields(listing: Listing | None) -> dict[str, forms.Field]:
    names = dict.fromkeys([*installed_games(), *([listing.game] if listing else [])])
    choices = [(name, game_label(name)) for name in names]
    fields: dict[str, forms.Field] = {"game": forms.ChoiceField(label=_("Game"), choices=choices)}
    for game in installed_games().values():
        own = listing if listing and listing.game == game.name else Listing()
        for option in game.options:
            value, lock = field_names(game, option)
            fields[value] = _option_field(option, own.options.get(option.name, option.default))
            fields[lock] = forms.BooleanField(
                label=gettext("Lock “%(option)s”") % {"option": option.label},
                required=False,
                initial=option.name in own.locked,
            )
    return fields


def _option_field(option: Option, initial: object) -> forms.Field:
    shared: dict[str, Any] = {
        "label": option.label,
        "help_text": option.help,
        "initial": initial,
        "required": False,
    }
    if option.choices:
        return forms.ChoiceField(choices=list(option.choices.items()), **shared)
    return forms.BooleanField(**shared)


class ListingForm(TranslatedForm):
    cover = forms.FileField(
        label=_("Upload a cover"),
        required=False,
        help_text=_("A JPEG, PNG, WebP or GIF of up to 20 MB. It is cropped to 8:5."),
        # Without HEIC in this list, an iPhone converts its photos as it uploads them.
        widget=forms.FileInput({"accept": ",".join(f"image/{f.lower()}" for f in covers.FORMATS)}),
    )
    remove_cover = forms.BooleanField(label=_("Go back to the game's own cover"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if cover := self.fields.get("cover"):
            # For the script, which refuses a file before the server would have to.
            cover.widget.attrs["data-max-bytes"] = covers.MAX_BYTES
            cover.widget.attrs["data-too-large"] = covers.too_large_sentence()

    def full_clean(self) -> None:
        super().full_clean()
        if not self.is_bound:
            return
        cover = self.cleaned_data.get("cover", b"")
        if self.errors:
            # A browser empties a file field when it shows the form again.
            if cover:
                self.add_error("cover", _("The cover was not saved. Choose it again."))
        elif cover or self.cleaned_data.get("remove_cover"):
            self.instance.set_cover(cover)

    def clean_cover(self) -> bytes:
        upload = self.cleaned_data["cover"]
        return covers.encode_cover(upload) if upload else b""

    def clean(self) -> None:
        super().clean()
        data, listing = self.cleaned_data, self.instance
        if data.get("status") == Status.SCHEDULED and not data.get("publish_at"):
            self.add_error("publish_at", _("Say when the scheduled listing should appear."))
        if game := installed_games().get(data.get("game", "")):
            listing.options, listing.locked = {}, []
            for option in game.options:
                value, lock = field_names(game, option)
                chosen = data.get(value, "")
                listing.options[option.name] = option.default if chosen == "" else chosen
                if data.get(lock):
                    listing.locked.append(option.name)
            listing.game = game.name
            if problem := listing.options_problem():
                self.add_error(None, problem)
