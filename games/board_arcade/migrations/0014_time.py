from typing import Any

from django.db import migrations, models
from django.db.models import Exists, F, OuterRef

BATCH = 500
HOUR = 60 * 60


def rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model("board_arcade", model).objects.using(schema_editor.connection.alias)


def compare_exactly(apps: Any, schema_editor: Any) -> None:
    """Gives the new table the collation that migration 0006 gave the others."""
    connection = schema_editor.connection
    if connection.vendor == "mysql":
        collation = "utf8mb4_nopad_bin" if connection.mysql_is_mariadb else "utf8mb4_0900_bin"
        exact = f"CHARACTER SET utf8mb4 COLLATE {collation}"
        schema_editor.execute(f"ALTER TABLE board_arcade_pulse CONVERT TO {exact}")


def set_deadlines(apps: Any, schema_editor: Any) -> None:
    """A rated match that is under way gets none, so its clock starts at its next visit."""
    arranged = rows(apps, schema_editor, "Table").filter(starts_by__isnull=False, ending="")
    arranged.filter(stage="lobby").update(due_at=F("starts_by"))
    plays = rows(apps, schema_editor, "LogEntry").filter(
        table=OuterRef("pk"), kind__in=("roll", "move")
    )
    unplayed = arranged.filter(~Exists(plays), arrangement="reserved").exclude(stage="lobby")
    unplayed.update(due_at=F("starts_by") + HOUR)


def keep_results(apps: Any, schema_editor: Any) -> None:
    """Writes into each ending who had quit and who was announced, since those rules change."""
    ended = rows(apps, schema_editor, "Table").filter(solo=False, stage="over").order_by("pk")
    log, last = rows(apps, schema_editor, "LogEntry"), -1
    columns = ("pk", "outcomes", "rated", "winners")
    while batch := list(ended.filter(pk__gt=last).values_list(*columns)[:BATCH]):
        results = {
            # A rated match announced its first places, as all do now.
            pk: {"quit": seats, "announced": [] if rated else winners}
            for pk, outcomes, rated, winners in batch
            if (seats := [seat for seat, outcome in enumerate(outcomes or ()) if outcome["quit"]])
        }
        endings = log.filter(table__in=list(results), kind="end")
        # A damaged entry may hold anything, and is left as it is.
        entries = [entry for entry in endings if isinstance(entry.data, dict)]
        for entry in entries:
            entry.data |= results[entry.table_id]
        log.bulk_update(entries, ["data"])
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0013_activity_and_blanked_names")]

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("at", models.FloatField()),
                ("is_busy", models.BooleanField()),
                ("since", models.FloatField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(compare_exactly, migrations.RunPython.noop, atomic=False),
        migrations.AddField(
            model_name="participant",
            name="took_hint",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="due_at",
            field=models.FloatField(
                db_index=True, help_text="Seconds since the Unix epoch.", null=True
            ),
        ),
        migrations.RunPython(set_deadlines, migrations.RunPython.noop),
        migrations.RunPython(keep_results, migrations.RunPython.noop),
    ]
