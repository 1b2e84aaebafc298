from typing import Any

from django.db import migrations, models


def compare_exactly(apps: Any, schema_editor: Any) -> None:
    """Gives the new table's text the collation that migration 0006 gave the others."""
    connection = schema_editor.connection
    if connection.vendor == "mysql":
        collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
        exact = f"CHARACTER SET utf8mb4 COLLATE {collation}"
        change = f"DEFAULT {exact}, MODIFY digest varchar(64) {exact} NOT NULL"
        schema_editor.execute(f"ALTER TABLE board_arcade_blankedname {change}")


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0019_times_in_utc")]

    operations = [
        migrations.CreateModel(
            name="BlankedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=models.CASCADE,
                        related_name="blanked_names",
                        to="board_arcade.player",
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(compare_exactly, migrations.RunPython.noop, atomic=False),
    ]
