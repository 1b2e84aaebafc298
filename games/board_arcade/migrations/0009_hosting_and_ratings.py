from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def compare_exactly(apps: Any, schema_editor: Any) -> None:
    """Gives the new tables the collation that migration 0006 gave the others."""
    connection = schema_editor.connection
    if connection.vendor == "mysql":
        collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
        for table in ("competitor", "sitematch", "standing"):
            schema_editor.execute(
                f"ALTER TABLE board_arcade_{table} CONVERT TO CHARACTER SET utf8mb4 COLLATE {collation}"
            )


def add_counter(apps: Any, schema_editor: Any) -> None:
    """On MySQL, first matches that ended together would deadlock over making this row."""
    counters = apps.get_model("board_arcade", "Counter").objects
    counters.using(schema_editor.connection.alias).get_or_create(name="finished matches")


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0008_more_listings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Competitor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("site", models.CharField(blank=True, max_length=50, verbose_name="host site")),
                ("subject", models.CharField(max_length=200, verbose_name="user's id")),
                ("name", models.CharField(blank=True, max_length=40, verbose_name="name")),
                (
                    "keeps_off",
                    models.BooleanField(default=False, verbose_name="keeps off by choice"),
                ),
                (
                    "hidden",
                    models.BooleanField(default=False, verbose_name="hidden by a moderator"),
                ),
            ],
            options={
                "verbose_name": "leaderboard player",
                "verbose_name_plural": "leaderboard players",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SiteMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("site", models.CharField(max_length=50)),
                ("number", models.BigIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("listing", models.UUIDField()),
                ("site", models.CharField(blank=True, max_length=50)),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("played", models.PositiveIntegerField(default=0)),
                ("ranked_rating", models.IntegerField(null=True)),
                ("week", models.DateField(null=True)),
                ("wins", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(compare_exactly, migrations.RunPython.noop, atomic=False),
        migrations.AddField(
            model_name="listing",
            name="has_leaderboard",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Publishes the names of the best signed-in players. Each can keep off it.",
                verbose_name="leaderboard",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="has_public_tables",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="Shows a button that seats strangers together.",
                verbose_name="play with anyone",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="has_ratings",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A game with anyone is rated if every seat has a signed-in player.",
                verbose_name="ratings",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="first_seat",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="listing",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="played_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="rating",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="rating_change",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="arrangement",
            field=models.CharField(blank=True, db_default="", max_length=10),
        ),
        migrations.AddField(
            model_name="table",
            name="outcomes",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="rated",
            field=models.BooleanField(db_default=False, verbose_name="rated"),
        ),
        migrations.AddField(
            model_name="table",
            name="reference",
            field=models.CharField(max_length=200, null=True, verbose_name="reference"),
        ),
        migrations.AddField(
            model_name="table",
            name="site",
            field=models.CharField(blank=True, db_default="", max_length=50),
        ),
        migrations.AddField(
            model_name="table",
            name="starts_by",
            field=models.FloatField(help_text="Seconds since the Unix epoch.", null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="wants_rating",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["stage", "starts_by"], name="board_arcade_table_due"),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                fields=["player", "played_at", "table"], name="board_arcade_history"
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                fields=["player", "listing", "played_at", "table"], name="board_arcade_history_in"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                fields=("reference", "site"), name="board_arcade_one_reference"
            ),
        ),
        migrations.AddConstraint(
            model_name="competitor",
            constraint=models.UniqueConstraint(
                fields=("site", "subject"), name="board_arcade_one_competitor"
            ),
        ),
        migrations.AddField(
            model_name="sitematch",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sites",
                to="board_arcade.table",
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="competitor",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="standings",
                to="board_arcade.competitor",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitematch",
            constraint=models.UniqueConstraint(
                fields=("site", "number"), name="board_arcade_one_site_match"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["listing", "site", "-ranked_rating", "id"], name="board_arcade_by_rating"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["listing", "site", "week", "-wins", "id"], name="board_arcade_by_wins"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("competitor", "listing"), name="board_arcade_one_standing"
            ),
        ),
        migrations.RunPython(add_counter, migrations.RunPython.noop),
    ]
