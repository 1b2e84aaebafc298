from typing import Any

from django.db import migrations, models


def store_any_text(apps: Any, schema_editor: Any) -> None:
    """Gives the new tables the collation that migration 0006 gave the others."""
    connection = schema_editor.connection
    if connection.vendor == "mysql":
        collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
        exact = f"CHARACTER SET utf8mb4 COLLATE {collation}"
        for table in ("look", "lookpicture"):
            schema_editor.execute(f"ALTER TABLE board_arcade_{table} CONVERT TO {exact}")


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0017_articles_and_homes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Look",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        help_text="Shown in the header, in the browser's tab and in previews of links.",
                        max_length=40,
                        verbose_name="name",
                    ),
                ),
                (
                    "links",
                    models.TextField(
                        blank=True,
                        help_text="One on each line: a label, and then a path, a web address or an email address.",
                        max_length=2000,
                        verbose_name="footer links",
                    ),
                ),
                ("translations", models.JSONField(default=dict, editable=False)),
                ("colours", models.JSONField(default=dict, editable=False)),
                ("pictures", models.JSONField(default=dict, editable=False)),
            ],
            options={
                "verbose_name": "look",
                "verbose_name_plural": "look",
                "default_permissions": ("change",),
            },
        ),
        migrations.CreateModel(
            name="LookPicture",
            fields=[
                ("kind", models.SlugField(primary_key=True, serialize=False)),
                ("png", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(store_any_text, migrations.RunPython.noop, atomic=False),
        migrations.AddField(
            model_name="hostsite",
            name="colours",
            field=models.JSONField(default=dict, editable=False),
        ),
    ]
