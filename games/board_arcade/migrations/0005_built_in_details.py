"""Runs once, and fills in only what an operator has neither edited nor deleted.

The Spanish is model-written.
"""

from importlib import import_module
from typing import Any

from django.db import migrations

from board_arcade.catalog.searching import search_text

ORIGINALS = import_module("board_arcade.migrations.0002_built_in_listings").LISTINGS

CATEGORIES = {
    "luck": ("Pure luck", "Pura suerte"),
    "tactics": ("Tactics", "Táctica"),
    "teams": ("Team play", "Por parejas"),
}

DETAILS: dict[str, dict[str, Any]] = {
    "snakes-and-ladders": {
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


def add_details(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    listings = apps.get_model("board_arcade", "Listing").objects.using(alias)
    new_category = apps.get_model("board_arcade", "Category").objects.using(alias).get_or_create
    categories = {}
    for order, (slug, (name, spanish)) in enumerate(CATEGORIES.items(), 1):
        fields = {"name": name, "order": 10 * order, "translations": {"es": {"name": spanish}}}
        categories[slug], _ = new_category(slug=slug, defaults=fields)

    for original in ORIGINALS:
        details = DETAILS[original["slug"]]
        unedited = {name: original[name] for name in ("key", "title", "summary", "game")}
        for listing in listings.filter(**unedited, description=""):
            listing.description = details["description"]
            listing.translations = {"es": details["es"]}
            listing.featured = original["slug"] == "snakes-and-ladders"
            listing.save()
            listing.categories.add(*(categories[slug] for slug in details["categories"]))

    for listing in listings.all():
        listings.filter(pk=listing.pk).update(search_text=search_text(listing))


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0004_catalog")]
    operations = [migrations.RunPython(add_details, migrations.RunPython.noop)]
