"""Adds two listings as drafts. On a new site, `catalog/new_site.py` then publishes them.

The Spanish is model-written.
"""

from importlib import import_module
from itertools import chain, count
from typing import Any

from django.db import migrations

from board_arcade.catalog.searching import fold

SLUG_COLUMNS = import_module("board_arcade.migrations.0008_more_listings").SLUG_COLUMNS
page = import_module("board_arcade.migrations.0022_how_to_win").page

LISTINGS: dict[str, dict[str, Any]] = {
    "five-dice": {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0006",
        "game": "fivedice",
        "order": 60,
        "categories": ["tactics"],
        "title": "Five Dice",
        "summary": "Three rolls a turn, twelve boxes to fill, and one more try for five alike.",
        "description": (
            "Roll five dice, keep the ones that you like and roll the rest. Then choose a box on "
            "your sheet, which you can fill only once.\n\n"
            "Play alone for a high score, or with up to five others. Afterwards, the review says "
            "exactly how many points were luck."
        ),
        **page(
            "Play Five Dice online, alone, with friends or against bots",
            "How to win at Five Dice",
            "The best play averages 167 points. Our hardest bot has these habits.",
            "**Keep three high dice that match.** They fill their own box well, and may grow into "
            "Four alike or a Full house.",
            "**Keep 2, 3, 4 and 5 while both straights are empty.** A 1 or a 6 then makes 30 "
            "points.",
            "**Take a straight when you have one.** Most turns that try for one miss it.",
        ),
        "es": {
            "title": "Cinco dados",
            "summary": "Tres tiradas por turno, doce casillas y otro intento de sacar cinco iguales.",
            "description": (
                "Tira cinco dados, guarda los que te gusten y vuelve a tirar el resto. Luego elige "
                "una casilla de tu hoja, que solo se rellena una vez.\n\n"
                "Juega a solas para batir tu marca, o con hasta cinco personas más. Al terminar, "
                "el análisis dice cuántos puntos exactos fueron suerte."
            ),
            **page(
                "Juega a Cinco dados online, a solas, con amigos o contra bots",
                "Cómo ganar a Cinco dados",
                "El mejor juego da 167 puntos de media. Así suele jugar nuestro bot más difícil.",
                "**Guarda tres dados altos iguales.** Rellenan bien su propia casilla, y pueden "
                "acabar en Cuatro iguales o en un Full.",
                "**Guarda 2, 3, 4 y 5 mientras tengas libres las dos escaleras.** Un 1 o un 6 te "
                "dará 30 puntos.",
                "**Apunta la escalera en cuanto la tengas.** Casi todos los turnos que buscan una "
                "se quedan sin ella.",
            ),
        },
    },
    "dominoes": {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0007",
        "game": "dominoes",
        "order": 70,
        "categories": ["tactics", "teams"],
        "title": "Dominoes",
        "summary": "Match an end, keep your hand to yourself, and be the first to run out.",
        "description": (
            "Everyone starts with seven hidden tiles. Add one to either end of the line, or draw "
            "until you can. The first to play them all scores the pips that the others hold.\n\n"
            "Play one hand or a match to 50 or 100, alone against the rest or in two teams. When "
            "it ends, you can check that every deal was fair."
        ),
        **page(
            "Play Dominoes online, with friends or against bots",
            "How to win at Dominoes",
            "You cannot see the other hands, but they give a lot away.",
            "**Watch who draws or passes.** They held neither of the open numbers, so leave them "
            "those numbers again.",
            "**Leave ends that you can match.** Then you are less likely to draw next time.",
            "**Play doubles early.** A double fits only one number, and other tiles fit two.",
        ),
        "es": {
            "title": "Dominó",
            "summary": "Casa un extremo, no enseñes tus fichas y quédate sin ellas antes que nadie.",
            "description": (
                "Cada jugador empieza con siete fichas ocultas. Coloca una en un extremo de la "
                "cadena, o roba hasta que puedas. Quien las juega todas suma los puntos que les "
                "quedan a los demás.\n\n"
                "Juega una mano o una partida a 50 o a 100, cada uno por su cuenta o por parejas. "
                "Al terminar puedes comprobar que todos los repartos fueron limpios."
            ),
            **page(
                "Juega al Dominó online, con amigos o contra bots",
                "Cómo ganar al Dominó",
                "No ves las fichas de los demás, pero dan muchas pistas.",
                "**Fíjate en quién roba o pasa.** No tenía ninguno de los números abiertos, así "
                "que vuelve a dejárselos.",
                "**Deja extremos que puedas casar.** Así es menos probable que tengas que robar.",
                "**Juega pronto los dobles.** Un doble solo casa con un número, y las demás fichas "
                "con dos.",
            ),
        },
    },
}
SEARCHED = ("title", "summary", "description", "search_title")


def add_drafts(apps: Any, schema_editor: Any) -> None:
    def rows(model: str, **values: object) -> Any:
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
        in_spanish, categories = fields.pop("es"), fields.pop("categories")
        texts = [each[name] for each in (fields, in_spanish) for name in SEARCHED]
        listing = rows("Listing").create(
            slug=slug,
            status="draft",
            translations={"es": in_spanish},
            search_text=fold(" ".join([slug, *texts])),
            **fields,
        )
        listing.categories.set(rows("Category", slug__in=categories))


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0026_backgammon_matches")]
    operations = [migrations.RunPython(add_drafts, migrations.RunPython.noop)]

    def apply(self, *args: Any, **kwargs: Any) -> Any:
        # Set only here, because `migrate --fake` has the same plan and adds nothing.
        self.added_drafts = [details["key"] for details in LISTINGS.values()]
        return super().apply(*args, **kwargs)
