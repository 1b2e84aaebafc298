"""Checks the look and host sites as loaddata saves them."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models.signals import pre_save
from django.dispatch import receiver

from board_arcade.players.sites import HostSite
from board_arcade.web import loaded_rows
from board_arcade.web.loaded_rows import NOT_AS_DUMPED, Problems

from .colours import CHOSEN, SCHEMES, STORED_COLOUR
from .footer import validate_links
from .models import Look

COLOUR_NAMES = {f"{scheme}_{name}" for scheme in SCHEMES for name in CHOSEN}


@receiver(pre_save, sender=Look)
@receiver(pre_save, sender=HostSite)
def check_loaded_row(instance: Look | HostSite, raw: bool, using: str, **kwargs: Any) -> None:
    if raw:
        loaded_rows.refuse_first(instance.name, _problems(instance, using))


def _problems(row: Look | HostSite, using: str) -> Problems:
    yield from loaded_rows.field_problems(row, using)
    yield from _colour_problems(row.colours)
    yield from _look_problems(row) if isinstance(row, Look) else _site_problems(row)


def _look_problems(look: Look) -> Problems:
    yield from loaded_rows.translation_problems(look, ["name", "links"])
    if not isinstance(look.pictures, dict) or not all(map(_is_picture, look.pictures.values())):
        yield "pictures", NOT_AS_DUMPED
    try:
        for links in (look.links, *(x.get("links", "") for x in look.translations.values())):
            validate_links(links)
    except ValidationError as error:
        yield "links", " ".join(error.messages)


def _site_problems(site: HostSite) -> Problems:
    if not site.secret:
        yield "secret", "it is empty."
    try:
        site.clean()
    except ValidationError as error:
        yield "origins", " ".join(error.messages)


def _colour_problems(colours: Any) -> Problems:
    if not isinstance(colours, dict):
        yield "colours", NOT_AS_DUMPED
    for name, colour in colours.items():
        if name not in COLOUR_NAMES:
            yield f"colours.{name}", "there is no such colour."
        if not isinstance(colour, str) or not STORED_COLOUR.fullmatch(colour):
            yield f"colours.{name}", "write a colour such as #1a7f5a."


def _is_picture(summary: object) -> bool:
    match summary:
        case [str(digest), int(), int()]:
            return bool(re.fullmatch("[0-9a-f]{16}", digest))
    return False
