"""Template context for a listing's card."""

from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from .choices import ChoicesForm

# The options under Play are most of a card's cost, and a game has few distinct sets of them.
_rendered_options: dict[tuple[object, ...], str] = {}
MOST_RENDERED = 500


def card(form: ChoicesForm) -> dict[str, Any]:
    choices = form.display()
    return {
        "listing": form.listing,
        "text": form.listing.text,
        "fewest": min(form.seat_counts),
        "most": max(form.seat_counts),
        "minutes": form.listing.minutes,
        "choices": choices,
        "has_choices": form.has_choices,
        "options": _options(form, choices),
    }


def _options(form: ChoicesForm, choices: dict[str, Any]) -> str:
    preset, chosen = tuple(form.preset.items()), tuple(form.chosen().items())
    key = (get_language(), form.listing.engine, preset, form.listing.locks, chosen)
    if settings.DEBUG or (html := _rendered_options.get(key)) is None:
        if len(_rendered_options) >= MOST_RENDERED:
            _rendered_options.clear()
        template = "board_arcade/catalog/play_options.html"
        html = _rendered_options[key] = render_to_string(template, {"choices": choices})
    return html
