import django.db.models.deletion
from django.db import migrations, models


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
    ]
