from typing import Any

from django.db import migrations, models


def move_rows(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    counters = apps.get_model("board_arcade", "Counter").objects.using(database)
    roll_ups = apps.get_model("board_arcade", "RollUp").objects.using(database)
    for mark in counters.filter(name="counted matches"):
        roll_ups.create(pk=1, last_number=mark.value)
    # The rest are this hour's rate limits, which start again.
    counters.exclude(name="finished matches").delete()


def move_back(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    counters = apps.get_model("board_arcade", "Counter").objects.using(database)
    for mark in apps.get_model("board_arcade", "RollUp").objects.using(database):
        counters.create(name="counted matches", value=mark.last_number)


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0002_built_in_listings")]

    operations = [
        migrations.CreateModel(
            name="HourlyCount",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("hour", models.IntegerField()),
                ("uses", models.IntegerField(default=1)),
            ],
            options={"default_permissions": ()},
        ),
        migrations.CreateModel(
            name="RollUp",
            fields=[
                ("id", models.IntegerField(default=1, primary_key=True, serialize=False)),
                ("last_number", models.BigIntegerField(default=0)),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(move_rows, move_back),
    ]
