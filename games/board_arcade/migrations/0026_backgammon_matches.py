"""Stops the Backgammon listing from saying that it has no cube, unless its operator reworded it.

The Spanish is model-written.
"""

from functools import partial
from importlib import import_module
from typing import Any

from django.db import migrations
from django.utils.text import normalize_newlines

PAGES = import_module("board_arcade.migrations.0022_how_to_win")
ARRIVED = PAGES.ARRIVED["backgammon"]
BEFORE = {"en": ARRIVED["description"], "es": ARRIVED["es"]["description"]}
AFTER = {
    "en": BEFORE["en"].replace(
        "Each match is a single game, with no doubling cube.",
        "Play a single game, or a match to 3, 5 or 7 points with the doubling cube.",
    ),
    "es": BEFORE["es"].replace(
        "Se juega a una sola partida, sin dado de doblar.",
        "Juega una sola partida, o un encuentro a 3, 5 o 7 puntos con el dado de doblar.",
    ),
}


def reword(old: dict[str, str], new: dict[str, str], apps: Any, schema_editor: Any) -> None:
    listings = apps.get_model("board_arcade", "Listing").objects
    for listing in listings.using(schema_editor.connection.alias).filter(key=ARRIVED["key"]):
        if listing.game != ARRIVED["game"]:
            continue
        for language, texts in (("en", vars(listing)), ("es", listing.translations.get("es", {}))):
            # Saving the admin's form unchanged turns each line's end into CRLF.
            if normalize_newlines(texts.get("description", "")) == old[language]:
                texts["description"] = new[language]
        listing.save(update_fields=["description"])
        PAGES.save(listing)


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0025_waiting_reservations")]
    operations = [
        migrations.RunPython(partial(reword, BEFORE, AFTER), partial(reword, AFTER, BEFORE))
    ]
