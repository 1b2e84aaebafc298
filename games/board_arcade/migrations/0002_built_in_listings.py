"""Runs once, so later upgrades never touch an operator's edits or deletions."""

from typing import Any

from django.db import migrations

LISTINGS = [
    {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0001",
        "slug": "snakes-and-ladders",
        "title": "Snakes and Ladders",
        "summary": "Up the ladders, down the snakes, and exactly onto 100. All luck, all drama.",
        "game": "snakes",
        "options": {},
        "order": 10,
    },
    {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0002",
        "slug": "ludo",
        "title": "Ludo",
        "summary": "Four pieces, one lap, and rivals who would love to send you back to the yard.",
        "game": "ludo",
        "options": {"board": "ludo"},
        "order": 20,
    },
    {
        "key": "5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0003",
        "slug": "parchis",
        "title": "Parchís",
        "summary": "The Spanish race: close the road with a blockade, capture, and count twenty.",
        "game": "ludo",
        "options": {"board": "parchis"},
        "order": 30,
    },
]


def add_listings(apps: Any, schema_editor: Any) -> None:
    listings = apps.get_model("board_arcade", "Listing").objects
    for fields in LISTINGS:
        listings.using(schema_editor.connection.alias).create(published=True, **fields)


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0001_initial")]
    operations = [migrations.RunPython(add_listings, migrations.RunPython.noop)]
