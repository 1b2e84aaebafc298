"""Ties a seat's code to the visit that made it. Codes from before have no pass, and are refused."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("board_arcade", "0014_time"),
    ]

    operations = [
        migrations.AddField(
            model_name="seatcode",
            name="givers_pass",
            field=models.TextField(db_default=""),
        ),
    ]
