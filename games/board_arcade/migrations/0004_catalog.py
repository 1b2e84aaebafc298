from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def _listings(apps: Any, schema_editor: Any) -> Any:
    return apps.get_model("board_arcade", "Listing").objects.using(schema_editor.connection.alias)


def keep_published(apps: Any, schema_editor: Any) -> None:
    _listings(apps, schema_editor).filter(published=True).update(status="published")


def restore_published(apps: Any, schema_editor: Any) -> None:
    _listings(apps, schema_editor).filter(status="published").update(published=True)


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0003_hosts"),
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
        migrations.AlterModelOptions(
            name="listing",
            options={
                "ordering": ["-featured", "order", "title", "pk"],
                "verbose_name": "listing",
                "verbose_name_plural": "listings",
            },
        ),
        migrations.AlterModelOptions(
            name="table",
            options={
                "default_permissions": ["view"],
                "permissions": [("moderate_table", "Can end a table and blank a name")],
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.AddField(
            model_name="listing",
            name="cover_alt",
            field=models.CharField(
                blank=True,
                help_text="What the picture shows, for those who cannot see it.",
                max_length=200,
                verbose_name="cover's alt text",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="cover_digest",
            field=models.CharField(default="", editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name="listing",
            name="cover_image",
            field=models.BinaryField(default=b""),
        ),
        migrations.AddField(
            model_name="listing",
            name="description",
            field=models.TextField(
                blank=True,
                help_text="Plain text for the game's page. An empty line starts a paragraph.",
                max_length=5000,
                verbose_name="description",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="featured",
            field=models.BooleanField(
                default=False,
                help_text="Featured games come first, with a badge.",
                verbose_name="featured",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="locked",
            field=models.JSONField(blank=True, default=list, verbose_name="locked options"),
        ),
        migrations.AddField(
            model_name="listing",
            name="no_new_games",
            field=models.BooleanField(
                default=False,
                help_text="It stays in the catalog and running matches finish, but no more open.",
                verbose_name="no new games",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="publish_at",
            field=models.DateTimeField(
                blank=True,
                help_text="Counts only while it is scheduled.",
                null=True,
                verbose_name="publish at",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="search_text",
            field=models.TextField(default="", editable=False, serialize=False),
        ),
        migrations.AddField(
            model_name="listing",
            name="status",
            field=models.CharField(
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
        migrations.AddField(
            model_name="listing",
            name="translations",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="locked",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="titles",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="listing",
            name="order",
            field=models.IntegerField(
                default=0, help_text="Lower numbers come first.", verbose_name="order"
            ),
        ),
        migrations.AlterField(
            model_name="listing",
            name="slug",
            field=models.SlugField(
                help_text="Part of the address. Earlier slugs keep working.",
                unique=True,
                verbose_name="slug",
            ),
        ),
        migrations.AlterField(
            model_name="listing",
            name="summary",
            field=models.CharField(
                blank=True,
                help_text="One sentence for the card.",
                max_length=200,
                verbose_name="summary",
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="categories",
            field=models.ManyToManyField(
                blank=True,
                related_name="listings",
                to="board_arcade.category",
                verbose_name="categories",
            ),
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
        migrations.RunPython(keep_published, restore_published),
        migrations.RemoveField(
            model_name="listing",
            name="published",
        ),
    ]
