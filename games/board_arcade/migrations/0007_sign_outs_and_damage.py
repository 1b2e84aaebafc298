from typing import Any

from django.db import migrations, models


def compare_exactly(apps: Any, schema_editor: Any) -> None:
    """Gives the new table the collation that migration 0006 gave the others."""
    connection = schema_editor.connection
    if connection.vendor == "mysql":
        collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
        schema_editor.execute(
            f"ALTER TABLE board_arcade_signout CONVERT TO CHARACTER SET utf8mb4 COLLATE {collation}"
        )


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0006_exact_text_on_mysql"),
    ]

    operations = [
        migrations.CreateModel(
            name="SignOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=32)),
                ("at", models.FloatField(db_index=True, help_text="Seconds since the Unix epoch.")),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(compare_exactly, migrations.RunPython.noop, atomic=False),
        migrations.AddField(
            model_name="table",
            name="damage",
            field=models.CharField(
                blank=True, db_default="", max_length=300, verbose_name="damage"
            ),
        ),
    ]
