"""Indexes every stored name and title for the admin's search."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations, models

from board_arcade.storage.phrases import phrases_in

BATCH = 500


def rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model("board_arcade", model).objects.using(schema_editor.connection.alias)


def batches(query: Any, *columns: str) -> Iterator[list[Any]]:
    last = -1
    while batch := list(
        query.filter(pk__gt=last).order_by("pk").values_list("pk", *columns)[:BATCH]
    ):
        yield batch
        last = batch[-1][0]


def sort_by_code_point(apps: Any, schema_editor: Any) -> None:
    """In a language's order, the phrases that start with a text need not stand together."""
    connection, alter = schema_editor.connection, "ALTER TABLE board_arcade_searchphrase"
    if connection.vendor == "postgresql":
        schema_editor.execute(f'{alter} ALTER text TYPE varchar(100) COLLATE "C"')
    elif connection.vendor == "mysql":
        collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
        schema_editor.execute(f"{alter} CONVERT TO CHARACTER SET utf8mb4 COLLATE {collation}")


def add_phrases(apps: Any, schema_editor: Any) -> None:
    phrases = rows(apps, schema_editor, "SearchPhrase")
    for batch in batches(rows(apps, schema_editor, "Table"), "listing_slug", "title", "titles"):
        phrases.bulk_create(
            phrases.model(table_id=table, text=text)
            for table, slug, title, titles in batch
            for text in phrases_in(slug, title, *titles.values())
        )
    for batch in batches(rows(apps, schema_editor, "Participant"), "table", "name"):
        phrases.bulk_create(
            phrases.model(table_id=table, person_id=person, text=text)
            for person, table, name in batch
            for text in phrases_in(name)
        )


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0015_seat_code_passes")]

    operations = [
        migrations.RemoveIndex(model_name="participant", name="board_arcade_by_name"),
        migrations.RemoveField(model_name="participant", name="lower_name"),
        migrations.CreateModel(
            name="SearchPhrase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=100)),
                (
                    "table",
                    models.ForeignKey("board_arcade.table", models.CASCADE, related_name="+"),
                ),
                (
                    "person",
                    models.ForeignKey(
                        "board_arcade.participant", models.CASCADE, null=True, related_name="+"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["text", "table"], name="board_arcade_by_phrase")],
            },
        ),
        migrations.RunPython(sort_by_code_point, migrations.RunPython.noop, atomic=False),
        migrations.RunPython(add_phrases, migrations.RunPython.noop),
    ]
