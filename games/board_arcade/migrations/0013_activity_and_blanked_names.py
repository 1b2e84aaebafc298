from typing import Any

import django.utils.timezone
from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery, Value
from django.db.models.functions import Cast, Coalesce, Replace


def date_standings(apps: Any, schema_editor: Any) -> None:
    """Each gets the end of its last rated match. If none is stored, it keeps the present time."""
    connection = schema_editor.connection

    def rows(name: str) -> Any:
        return apps.get_model("board_arcade", name)._base_manager.using(connection.alias)

    def set_dates(standings: Any, **player: Any) -> None:
        rated = rows("Participant").filter(
            rating__isnull=False, listing=OuterRef(OuterRef("listing")), **player
        )
        last = Subquery(rated.order_by("-table__ended_at").values("table__ended_at")[:1])
        own = rows("Competitor").filter(pk=OuterRef("competitor")).annotate(last=last)
        standings.update(rated_at=Coalesce(Subquery(own.values("last")), F("rated_at")))

    played = rows("Standing").filter(played__gt=0)
    user_key = rows("Player").model._meta.get_field("user")
    set_dates(played.filter(site=""), player__user=subject_as(user_key, connection))
    set_dates(
        played.exclude(site=""), player__site=OuterRef("site"), player__subject=OuterRef("subject")
    )


def subject_as(key: Any, connection: Any) -> Any:
    """A competitor's subject as a user's key. The other way round, no index would serve."""
    while key.is_relation:
        key = key.target_field
    subject = OuterRef("subject")
    if isinstance(key, models.CharField | models.TextField):
        return subject
    if isinstance(key, models.UUIDField) and not connection.features.has_native_uuid_field:
        return Replace(subject, Value("-"), Value(""))
    return Cast(subject, key)


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0012_names_for_search")]

    operations = [
        migrations.AddField(
            model_name="competitor",
            name="blanked_names",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="standing", name="casual_day", field=models.DateField(null=True)
        ),
        migrations.AddField(
            model_name="standing",
            name="casual_wins",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="rated_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.RemoveIndex(model_name="standing", name="board_arcade_by_rating"),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["listing", "site", "-ranked_rating", "id", "rated_at"],
                name="board_arcade_by_rating",
            ),
        ),
        migrations.RunPython(date_standings, migrations.RunPython.noop),
    ]
