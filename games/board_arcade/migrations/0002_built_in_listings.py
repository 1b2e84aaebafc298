"""Runs once, so later upgrades never touch an operator's edits or deletions.

The Spanish is model-written.
"""

from typing import Any

from django.db import migrations

from board_arcade.catalog.searching import fold

CATEGORIES = {
    "luck": ("Pure luck", "Pura suerte"),
    "tactics": ("Tactics", "Táctica"),
    "teams": ("Team play", "Por parejas"),
}

LISTINGS: dict[str, dict[str, Any]] = {
    "snakes-and-ladders": {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0001",
        "title": "Snakes and Ladders",
        "summary": "Up the ladders, down the snakes, and exactly onto 100. All luck, all drama.",
        "game": "snakes",
        "options": {},
        "order": 10,
        "featured": True,
        "categories": ["luck"],
        "description": (
            "Roll, move and hope. A ladder lifts your counter past whole rows, a snake drags it "
            "back down, and only an exact roll reaches the last square.\n\n"
            "There is nothing to decide, so the youngest player is as likely to win as anyone."
        ),
        "es": {
            "title": "Serpientes y escaleras",
            "summary": "Sube por las escaleras, baja por las serpientes y cae justo en el 100.",
            "description": (
                "Tira, avanza y cruza los dedos. Una escalera te ahorra filas enteras, una "
                "serpiente te hace bajar y a la última casilla solo se llega con la tirada "
                "exacta.\n\n"
                "No hay nada que decidir, así que los más pequeños pueden ganar a los mayores."
            ),
        },
    },
    "ludo": {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0002",
        "title": "Ludo",
        "summary": "Four pieces, one lap, and rivals who would love to send you back to the yard.",
        "game": "ludo",
        "options": {"board": "ludo"},
        "order": 20,
        "featured": False,
        "categories": ["tactics", "teams"],
        "description": (
            "Roll a 6 to leave the yard, then bring four pieces around the cross and home. Each "
            "roll is a choice: run ahead, shelter on a safe square, or capture a rival.\n\n"
            "Short of time? Play a quick game to two pieces. Four of you? Play in teams."
        ),
        "es": {
            "title": "Ludo",
            "summary": "Cuatro fichas, una vuelta y rivales con ganas de mandarte a casa.",
            "description": (
                "Saca un 6 para salir de casa y lleva tus cuatro fichas hasta la meta. Cada "
                "tirada es una decisión: correr, refugiarte en un seguro o comer a un rival.\n\n"
                "¿Tienes prisa? Juega una partida rápida a dos fichas. Con cuatro jugadores "
                "también se puede jugar por parejas."
            ),
        },
    },
    "parchis": {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0003",
        "title": "Parchís",
        "summary": "The Spanish race: close the road with a blockade, capture, and count twenty.",
        "game": "ludo",
        "options": {"board": "parchis"},
        "order": 30,
        "featured": False,
        "categories": ["tactics", "teams"],
        "description": (
            "Ludo's fiercer Spanish cousin. You come out on a 5, two pieces together make a "
            "blockade, a capture earns twenty more squares and a piece home earns ten.\n\n"
            "Those bonuses can follow one another, so no lead is safe."
        ),
        "es": {
            "title": "Parchís",
            "summary": "El de toda la vida: cierra el paso con una barrera, come y cuenta veinte.",
            "description": (
                "Se sale con un 5, dos fichas juntas forman una barrera y los seguros dan un "
                "respiro. Comer una ficha te deja contar veinte, y llegar a la meta, diez.\n\n"
                "Los premios se pueden encadenar, así que ninguna ventaja es segura."
            ),
        },
    },
}


def add_listings(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    listings = apps.get_model("board_arcade", "Listing").objects.using(alias)
    categories = apps.get_model("board_arcade", "Category").objects.using(alias)
    for order, (slug, (name, spanish)) in enumerate(CATEGORIES.items(), 1):
        categories.create(
            slug=slug, name=name, order=10 * order, translations={"es": {"name": spanish}}
        )

    for slug, details in LISTINGS.items():
        fields = dict(details)
        in_spanish, its_categories = fields.pop("es"), fields.pop("categories")
        english = [fields[name] for name in ("title", "summary", "description")]
        listing = listings.create(
            slug=slug,
            status="published",
            translations={"es": in_spanish},
            search_text=fold(" ".join([slug, *english, *in_spanish.values()])),
            **fields,
        )
        listing.categories.set(categories.filter(slug__in=its_categories))


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0001_initial")]
    operations = [migrations.RunPython(add_listings, migrations.RunPython.noop)]
