"""Notes whom the tables that are already reserved wait for. It sends no signal and owes no mail."""

from typing import Any

from django.db import migrations


def add_waits(apps: Any, schema_editor: Any) -> None:
    alias, wait = schema_editor.connection.alias, apps.get_model("board_arcade", "Wait")
    people = apps.get_model("board_arcade", "Participant").objects.using(alias)
    reserved = people.filter(table__arrangement="reserved", table__stage="lobby").exclude(seat=None)
    rows = [
        wait(
            table=person.table,
            person=person,
            player=person.player,
            seat=person.seat,
            reason="invited",
            after=-1,
            due_at=person.table.due_at or person.table.starts_by,
            site=person.player.site if person.player.subject else "",
        )
        for person in reserved.select_related("table", "player")
    ]
    wait.objects.using(alias).bulk_create(rows, batch_size=500)


def remove_waits(apps: Any, schema_editor: Any) -> None:
    apps.get_model("board_arcade", "Wait").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0024_days_and_cups")]
    operations = [migrations.RunPython(add_waits, remove_waits)]
