from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def compare_exactly(apps: Any, schema_editor: Any) -> None:
    """Gives the new table the collation that migration 0006 gave the others."""
    connection = schema_editor.connection
    if connection.vendor == "mysql":
        collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
        exact = f"CHARACTER SET utf8mb4 COLLATE {collation}"
        schema_editor.execute(f"ALTER TABLE board_arcade_seatcode CONVERT TO {exact}")


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0010_recover_entrants"),
    ]

    operations = [
        migrations.AddField(
            model_name="participant",
            name="dismissed",
            field=models.BooleanField(db_default=False),
        ),
        migrations.CreateModel(
            name="SeatCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=10, unique=True)),
                ("person", models.PositiveIntegerField()),
                ("giver", models.CharField(max_length=32)),
                ("until", models.FloatField(help_text="Seconds since the Unix epoch.")),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="board_arcade.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "person"), name="board_arcade_one_seat_code"
                    )
                ],
            },
        ),
        migrations.RunPython(compare_exactly, migrations.RunPython.noop, atomic=False),
    ]
