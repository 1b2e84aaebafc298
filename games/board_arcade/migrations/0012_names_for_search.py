from typing import Any

from django.db import migrations, models
from django.db.models.functions import Lower


def sort_by_code_point(apps: Any, schema_editor: Any) -> None:
    """In a language's order, the names that start with a text need not stand together.

    SQLite sorts by code point anyway, and so does MySQL since migration 0006.
    """
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute(
            'ALTER TABLE board_arcade_participant ALTER lower_name TYPE varchar(80) COLLATE "C"'
        )


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0011_seat_codes_and_dismissing"),
    ]

    operations = [
        migrations.AddField(
            model_name="participant",
            name="lower_name",
            field=models.GeneratedField(
                db_persist=True,
                expression=Lower("name"),
                output_field=models.CharField(max_length=80),
            ),
        ),
        migrations.RunPython(sort_by_code_point, migrations.RunPython.noop, atomic=False),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(fields=["lower_name", "-id"], name="board_arcade_by_name"),
        ),
    ]
