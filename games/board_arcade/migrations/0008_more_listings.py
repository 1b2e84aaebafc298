"""Adds two listings as drafts. On a new site, `catalog/new_site.py` then publishes them.

The Spanish is model-written.
"""

from itertools import chain, count
from typing import Any

from django.db import migrations, models

from board_arcade.catalog.searching import fold

LISTINGS: dict[str, dict[str, Any]] = {
    "four-in-a-row": {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0004",
        "title": "Four in a Row",
        "summary": "Drop a disc, block your rival, and be the first to line up four.",
        "game": "four",
        "order": 40,
        "description": (
            "Take turns to drop a disc into one of seven columns. Four of yours in a line win, "
            "across, upright or on a slant, and a full board is a draw.\n\n"
            "Nothing is left to luck. Make two threats at once, and your rival can stop only one."
        ),
        "es": {
            "title": "Cuatro en línea",
            "summary": "Deja caer una ficha, frena a tu rival y alinea cuatro antes que nadie.",
            "description": (
                "Por turnos, cada jugador deja caer una ficha en una de las siete columnas. Gana "
                "quien alinea cuatro en horizontal, en vertical o en diagonal, y si el tablero "
                "se llena, hay empate.\n\n"
                "Aquí no cuenta la suerte. Crea dos amenazas a la vez y tu rival solo podrá "
                "parar una."
            ),
        },
    },
    "backgammon": {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0005",
        "title": "Backgammon",
        "summary": "Two dice, fifteen checkers, and a rival coming the other way.",
        "game": "backgammon",
        "order": 50,
        "description": (
            "Bring your fifteen checkers home and bear them off before your rival does. Two "
            "together hold a point, but one alone can be hit and must start again.\n\n"
            "Each match is a single game, with no doubling cube. When it ends, you can check "
            "that every roll was fair."
        ),
        "es": {
            "title": "Backgammon",
            "summary": "Dos dados, quince fichas y un rival que viene de frente.",
            "description": (
                "Lleva tus quince fichas a casa y sácalas del tablero antes que tu rival. Dos "
                "fichas juntas están a salvo, pero una sola puede ser capturada y tendrá que "
                "volver a empezar.\n\n"
                "Se juega a una sola partida, sin dado de doblar. Al terminar puedes comprobar "
                "que todas las tiradas fueron limpias."
            ),
        },
    },
}
CATEGORY = "tactics"

# Links, snippets and results may still use the slug of a listing that was renamed or deleted.
SLUG_COLUMNS = {
    "Listing": "slug",
    "FormerSlug": "slug",
    "DeletedSlug": "slug",
    "Table": "listing_slug",
    "DailyCount": "listing_slug",
}


def add_drafts(apps: Any, schema_editor: Any) -> None:
    def rows(model: str, **values: str) -> Any:
        manager = apps.get_model("board_arcade", model).objects
        return manager.using(schema_editor.connection.alias).filter(**values)

    def is_free(slug: str) -> bool:
        return not any(rows(model, **{name: slug}).exists() for model, name in SLUG_COLUMNS.items())

    for wanted, details in LISTINGS.items():
        # It is there if this migration was reversed, or a later version's dump was loaded.
        if rows("Listing", key=details["key"]).exists():
            continue
        slug = next(filter(is_free, chain([wanted], (f"{wanted}-{n}" for n in count(2)))))
        fields = dict(details)
        in_spanish = fields.pop("es")
        english = [fields[name] for name in ("title", "summary", "description")]
        listing = rows("Listing").create(
            slug=slug,
            status="draft",
            translations={"es": in_spanish},
            search_text=fold(" ".join([slug, *english, *in_spanish.values()])),
            **fields,
        )
        listing.categories.set(rows("Category", slug=CATEGORY))


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0007_sign_outs_and_damage")]
    operations = [
        # The counts now include draws. This changes no table.
        migrations.AlterField(
            model_name="dailycount",
            name="lengths",
            field=models.JSONField(help_text="How many were played out in each number of minutes."),
        ),
        migrations.RunPython(add_drafts, migrations.RunPython.noop),
    ]

    def apply(self, *args: Any, **kwargs: Any) -> Any:
        # Set only here, because `migrate --fake` has the same plan and adds nothing.
        self.added_drafts = [details["key"] for details in LISTINGS.values()]
        return super().apply(*args, **kwargs)
