import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import board_arcade.embedding.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=50, verbose_name="name")),
                ("slug", models.SlugField(unique=True, verbose_name="slug")),
                ("order", models.IntegerField(default=0, verbose_name="order")),
                ("translations", models.JSONField(default=dict, editable=False)),
            ],
            options={
                "verbose_name": "category",
                "verbose_name_plural": "categories",
                "ordering": ["order", "name", "pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Counter",
            fields=[
                ("name", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("value", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="HostSite",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "key",
                    models.SlugField(
                        help_text="Names the site in snippets and tokens. It cannot change.",
                        unique=True,
                        verbose_name="key",
                    ),
                ),
                (
                    "origins",
                    models.TextField(
                        help_text="One on each line, such as https://example.com.",
                        verbose_name="allowed origins",
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=board_arcade.embedding.models.new_secret,
                        editable=False,
                        max_length=64,
                        verbose_name="secret",
                    ),
                ),
                ("previous_secret", models.CharField(blank=True, editable=False, max_length=64)),
            ],
            options={
                "verbose_name": "host site",
                "verbose_name_plural": "host sites",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="DailyCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("listing", models.UUIDField()),
                ("listing_slug", models.CharField(max_length=50)),
                ("started", models.PositiveIntegerField()),
                (
                    "lengths",
                    models.JSONField(help_text="How many were won after each number of minutes."),
                ),
            ],
            options={
                "verbose_name": "daily count",
                "verbose_name_plural": "operations",
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("day", "listing"), name="board_arcade_one_count"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Listing",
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
                        help_text="Part of the address. Earlier slugs keep working.",
                        unique=True,
                        verbose_name="slug",
                    ),
                ),
                (
                    "summary",
                    models.CharField(
                        blank=True,
                        help_text="One sentence for the card.",
                        max_length=200,
                        verbose_name="summary",
                    ),
                ),
                (
                    "description",
                    models.TextField(
                        blank=True,
                        help_text="Plain text for the game's page. An empty line starts a paragraph.",
                        max_length=5000,
                        verbose_name="description",
                    ),
                ),
                ("translations", models.JSONField(default=dict, editable=False)),
                ("search_text", models.TextField(default="", editable=False, serialize=False)),
                ("cover_image", models.BinaryField(default=b"")),
                ("cover_digest", models.CharField(default="", editable=False, max_length=16)),
                (
                    "cover_alt",
                    models.CharField(
                        blank=True,
                        help_text="What the picture shows, for those who cannot see it.",
                        max_length=200,
                        verbose_name="cover's alt text",
                    ),
                ),
                ("game", models.CharField(max_length=50, verbose_name="game")),
                ("options", models.JSONField(blank=True, default=dict, verbose_name="options")),
                (
                    "locked",
                    models.JSONField(blank=True, default=list, verbose_name="locked options"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("scheduled", "Scheduled"),
                            ("published", "Published"),
                            ("retired", "Retired"),
                        ],
                        default="draft",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "publish_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="Counts only while it is scheduled.",
                        null=True,
                        verbose_name="publish at",
                    ),
                ),
                (
                    "no_new_games",
                    models.BooleanField(
                        default=False,
                        help_text="It stays in the catalog and running matches finish, but no more open.",
                        verbose_name="no new games",
                    ),
                ),
                (
                    "needs_sign_in",
                    models.BooleanField(default=False, verbose_name="players must sign in"),
                ),
                (
                    "featured",
                    models.BooleanField(
                        default=False,
                        help_text="Featured games come first, with a badge.",
                        verbose_name="featured",
                    ),
                ),
                (
                    "order",
                    models.IntegerField(
                        default=0, help_text="Lower numbers come first.", verbose_name="order"
                    ),
                ),
                (
                    "categories",
                    models.ManyToManyField(
                        blank=True,
                        related_name="listings",
                        to="board_arcade.category",
                        verbose_name="categories",
                    ),
                ),
            ],
            options={
                "verbose_name": "listing",
                "verbose_name_plural": "listings",
                "ordering": ["-featured", "order", "title", "pk"],
            },
        ),
        migrations.CreateModel(
            name="FormerSlug",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_slugs",
                        to="board_arcade.listing",
                    ),
                ),
            ],
            options={
                "verbose_name": "former slug",
                "verbose_name_plural": "former slugs",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("site", models.CharField(blank=True, max_length=50)),
                ("subject", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("code", models.CharField(max_length=10, unique=True, verbose_name="code")),
                ("secret", models.BinaryField(max_length=32)),
                ("game", models.CharField(max_length=50, verbose_name="game")),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("log_format", models.PositiveSmallIntegerField(default=1)),
                ("solo", models.BooleanField(verbose_name="alone with bots")),
                ("listing", models.UUIDField(null=True)),
                (
                    "listing_slug",
                    models.CharField(blank=True, max_length=50, verbose_name="listing"),
                ),
                ("needs_sign_in", models.BooleanField(default=False)),
                ("title", models.CharField(blank=True, max_length=100, verbose_name="title")),
                ("titles", models.JSONField(default=dict)),
                ("locked", models.JSONField(default=list)),
                ("opened_at", models.DateTimeField(db_index=True, verbose_name="opened")),
                ("stage", models.CharField(max_length=10, verbose_name="stage")),
                ("options", models.JSONField(verbose_name="options")),
                ("seats", models.PositiveSmallIntegerField(verbose_name="seats")),
                ("free_seats", models.PositiveSmallIntegerField()),
                ("listed", models.BooleanField()),
                ("started_at", models.DateTimeField(null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(db_index=True, null=True, verbose_name="ended")),
                ("ending", models.CharField(blank=True, max_length=10, verbose_name="ending")),
                ("winners", models.JSONField(default=list)),
                (
                    "number",
                    models.BigIntegerField(
                        help_text="Counts finished matches.", null=True, unique=True
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
                "permissions": [("moderate_table", "Can end a table and blank a name")],
                "default_permissions": ["view"],
                "indexes": [
                    models.Index(fields=["stage", "listing"], name="board_arcade_table_stage")
                ],
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=40, verbose_name="name")),
                ("seat", models.PositiveSmallIntegerField(null=True, verbose_name="seat")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participations",
                        to="board_arcade.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="board_arcade.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=12)),
                ("data", models.JSONField()),
                ("at", models.FloatField(help_text="Seconds since the Unix epoch.")),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="board_arcade.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lease",
            fields=[
                ("id", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("player", models.CharField(max_length=32)),
                ("until", models.FloatField(help_text="Seconds since the Unix epoch.")),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="leases",
                        to="board_arcade.table",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["site", "subject"], name="board_arcade_player_subject"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="board_arcade_one_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="logentry",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="board_arcade_one_history"
            ),
        ),
    ]
