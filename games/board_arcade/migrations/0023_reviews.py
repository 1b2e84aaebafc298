from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def compare_exactly(apps: Any, schema_editor: Any) -> None:
    """Gives the new table's text the collation that migration 0006 gave the others."""
    connection = schema_editor.connection
    if connection.vendor == "mysql":
        collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
        exact = f"CHARACTER SET utf8mb4 COLLATE {collation}"
        change = f"DEFAULT {exact}, MODIFY worker varchar(32) {exact} NOT NULL"
        schema_editor.execute(f"ALTER TABLE board_arcade_storedreview {change}")


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0022_how_to_win"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredReview",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="board_arcade.table",
                    ),
                ),
                ("asked_at", models.FloatField()),
                ("worker", models.CharField(blank=True, max_length=32)),
                ("claimed_until", models.FloatField(db_index=True)),
                ("progress", models.FloatField(default=0)),
                ("figures", models.JSONField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(compare_exactly, migrations.RunPython.noop, atomic=False),
    ]
