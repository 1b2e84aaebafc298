import uuid
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import board_arcade.moments

NEW_MODELS = ("Block", "Cup", "Preferences", "Tie", "Wait")


def compare_exactly(apps: Any, schema_editor: Any) -> None:
    """Gives the new tables' text the collation that migration 0006 gave the others."""
    connection, quote = schema_editor.connection, schema_editor.quote_name
    if connection.vendor != "mysql":
        return
    collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
    exact = f"CHARACTER SET utf8mb4 COLLATE {collation}"
    for name in NEW_MODELS:
        meta = apps.get_model("board_arcade", name)._meta
        changes = ", ".join(
            f"MODIFY {quote(field.column)} {field.db_type(connection)} {exact} NOT NULL"
            for field in meta.local_fields
            if isinstance(field, models.CharField)
        )
        schema_editor.execute(f"ALTER TABLE {quote(meta.db_table)} DEFAULT {exact}, {changes}")


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0023_reviews"),
    ]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                ("began", models.FloatField(primary_key=True, serialize=False)),
                ("ended", models.FloatField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Preferences",
            fields=[
                ("user", models.CharField(max_length=200, primary_key=True, serialize=False)),
                ("takes_challenges", models.BooleanField(default=True)),
                ("takes_mail", models.BooleanField(default=True)),
                ("language", models.CharField(blank=True, max_length=35)),
                (
                    "turns_mailed_at",
                    models.FloatField(help_text="Seconds since the Unix epoch.", null=True),
                ),
                (
                    "claimed_until",
                    models.FloatField(default=0, help_text="Seconds since the Unix epoch."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="table",
            name="days",
            field=models.PositiveSmallIntegerField(null=True, verbose_name="days a turn"),
        ),
        migrations.AddField(
            model_name="table",
            name="inviter",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="turn",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("user", models.CharField(max_length=200)),
                ("blocked", models.CharField(db_index=True, max_length=200)),
                ("name", models.CharField(blank=True, max_length=40)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "blocked"), name="board_arcade_one_block"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Cup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("title", models.CharField(max_length=100, verbose_name="title")),
                (
                    "slug",
                    models.SlugField(
                        help_text="Part of the address.", unique=True, verbose_name="slug"
                    ),
                ),
                (
                    "starts_at",
                    board_arcade.moments.MomentField(
                        help_text="Players can sign up until then.", verbose_name="start"
                    ),
                ),
                ("days", models.PositiveSmallIntegerField(default=0, verbose_name="pace")),
                (
                    "seats",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="The winner of each table goes on.",
                        verbose_name="seats at a table",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open for sign-up"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("called_off", "Called off"),
                            ("too_few", "Too few signed up"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("options", models.JSONField(default=dict, editable=False)),
                (
                    "listing",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="board_arcade.listing",
                        verbose_name="listing",
                    ),
                ),
            ],
            options={
                "verbose_name": "cup",
                "verbose_name_plural": "cups",
                "ordering": ["-starts_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.PositiveSmallIntegerField(null=True, verbose_name="seed")),
                ("is_removed", models.BooleanField(default=False, verbose_name="removed")),
                ("last_round", models.PositiveSmallIntegerField(null=True)),
                ("is_champion", models.BooleanField(default=False)),
                (
                    "competitor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="board_arcade.competitor",
                    ),
                ),
                (
                    "cup",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="board_arcade.cup",
                    ),
                ),
            ],
            options={
                "verbose_name": "entrant",
                "verbose_name_plural": "entrants",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tie",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("ready", "Ready"),
                            ("playing", "Playing"),
                            ("decided", "Decided"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("players", models.JSONField(default=list)),
                ("contenders", models.JSONField(default=list)),
                ("matches", models.PositiveSmallIntegerField(default=0)),
                (
                    "cup",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ties",
                        to="board_arcade.cup",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="board_arcade.table",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="board_arcade.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["round", "position"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Wait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("reason", models.CharField(max_length=10)),
                ("after", models.IntegerField()),
                ("due_at", models.FloatField()),
                ("is_open", models.BooleanField(default=True)),
                ("remind_at", models.FloatField(db_index=True, null=True)),
                ("mail_at", models.FloatField(db_index=True, null=True)),
                ("site", models.CharField(blank=True, max_length=50)),
                ("number", models.BigIntegerField(null=True)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="board_arcade.participant",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="board_arcade.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="waits",
                        to="board_arcade.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="cup",
            index=models.Index(fields=["state", "starts_at"], name="board_arcade_cups_due"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("cup", "competitor"), name="board_arcade_one_entry"
            ),
        ),
        migrations.AddConstraint(
            model_name="tie",
            constraint=models.UniqueConstraint(
                fields=("cup", "round", "position"), name="board_arcade_one_tie"
            ),
        ),
        migrations.AddIndex(
            model_name="wait",
            index=models.Index(fields=["player", "is_open"], name="board_arcade_waits_for"),
        ),
        migrations.AddIndex(
            model_name="wait",
            index=models.Index(fields=["site", "number"], name="board_arcade_wait_feed"),
        ),
        migrations.RunPython(compare_exactly, migrations.RunPython.noop, atomic=False),
    ]
