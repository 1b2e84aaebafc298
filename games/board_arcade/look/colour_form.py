"""Edits a model's `colours` as ordinary fields, and refuses those that cannot be read together."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy as _
from PIL import ImageColor

from .colours import CHOSEN, OUR_PALETTE, SCHEMES, Palette

LABELS = {
    "light_page": _("Light page"),
    "dark_page": _("Dark page"),
    "light_surface": _("Light cards"),
    "dark_surface": _("Dark cards"),
    "light_text": _("Text on light"),
    "dark_text": _("Text on dark"),
    "light_accent": _("Accent on light"),
    "dark_accent": _("Accent on dark"),
}
ROWS = [tuple(f"{scheme}_{name}" for scheme in SCHEMES) for name in CHOSEN]


class ColourField(forms.CharField):
    """One opaque colour, whose cleaned value is "#rrggbb"."""

    def __init__(self, label: Any) -> None:
        attrs = {"size": 9, "spellcheck": "false", "autocapitalize": "off", "data-picker": label}
        super().__init__(label=label, required=False, widget=forms.TextInput(attrs))

    def to_python(self, value: Any) -> str:
        # CSS also parts a colour's numbers by spaces alone, which Pillow does not read.
        with_commas = re.sub(r"(?<=[\d%])\s+(?=\d)", ",", str(value or ""))
        if not (typed := "".join(with_commas.replace("\ufeff", "").split())):
            return ""
        # Design tools show a colour without its "#".
        for written in (typed, f"#{typed}"):
            with suppress(ValueError):
                red, green, blue = ImageColor.getrgb(written)  # type: ignore[misc]
                return "#" + bytes([red, green, blue]).hex()
        problem = gettext("Write one colour without transparency, such as #0a6847 or navy.")
        raise ValidationError(problem)


def colour_fields() -> dict[str, forms.Field]:
    return {name: ColourField(label) for name, label in LABELS.items()}


class ColourForm(forms.ModelForm):  # type: ignore[type-arg]
    """The admin adds `colour_fields` to it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(self.instance.colours)
        for name, colour in self.palette().by_field().items():
            if name in self.fields:
                self.fields[name].widget.attrs["placeholder"] = colour

    def inherited(self) -> Palette:
        """What an empty field stands for."""
        return OUR_PALETTE

    def palette(self) -> Palette:
        return self.inherited().changed(self.instance.colours)

    def clean(self) -> None:
        super().clean()
        chosen = {name: colour for name in LABELS if (colour := self.cleaned_data.get(name))}
        self.instance.colours = chosen
        fitted = self.palette().by_field()
        for name, colour in chosen.items():
            if colour != fitted[name]:
                self.add_error(name, _unreadable(name, colour, fitted))


def _unreadable(field: str, colour: str, fitted: dict[str, str]) -> str:
    scheme, name = field.split("_")
    if name == "surface":
        problem = gettext(
            "No text can be read on both %(colour)s and the page's %(page)s. "
            "The nearest colour that works is %(nearest)s."
        )
    else:
        problem = gettext(
            "%(colour)s is too hard to read on the page's %(page)s or the cards' %(cards)s. "
            "The nearest colour that works is %(nearest)s."
        )
    backgrounds = {"page": fitted[f"{scheme}_page"], "cards": fitted[f"{scheme}_surface"]}
    return problem % {"colour": colour, "nearest": fitted[field], **backgrounds}
