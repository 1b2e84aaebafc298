"""Drops the constraint from players to users. The rest changes no table."""

import django.db.models.deletion
import django.db.models.manager
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0004_deleted_slugs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="counter",
            options={"base_manager_name": "objects"},
        ),
        migrations.AlterModelOptions(
            name="lease",
            options={"base_manager_name": "objects"},
        ),
        migrations.AlterModelOptions(
            name="listing",
            options={
                "base_manager_name": "with_covers",
                "ordering": ["-featured", "order", "title", "pk"],
                "verbose_name": "listing",
                "verbose_name_plural": "listings",
            },
        ),
        migrations.AlterModelManagers(
            name="listing",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_covers", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterField(
            model_name="player",
            name="user",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
