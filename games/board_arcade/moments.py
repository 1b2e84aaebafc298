"""Turns the log's seconds into the host's datetimes and days, and stores those without loss.

Without USE_TZ a datetime is in local time, where an hour repeats in autumn. Only its `fold` says
which one is meant, and Python ignores that in `<` and `-`, so compare timestamps instead.
"""

from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.conf import settings
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

# Not every system can convert a local time outside these years.
CONVERTIBLE_YEARS = range(1971, 3000)


def moment_of(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC if settings.USE_TZ else None)


def ago(span: timedelta) -> datetime:
    return moment_of(timezone.now().timestamp() - span.total_seconds())


def in_utc(moment: datetime) -> datetime:
    if timezone.is_naive(moment) and moment.year not in CONVERTIBLE_YEARS:
        return moment.replace(tzinfo=UTC)
    return moment.astimezone(UTC)


def has_passed(moment: datetime, by: timedelta = timedelta()) -> bool:
    return in_utc(moment) <= in_utc(ago(by))


def day_of(moment: datetime) -> date:
    if timezone.is_naive(moment):
        return moment.date()
    return timezone.localdate(moment, timezone.get_default_timezone())


def week_of(moment: datetime) -> date:
    """The Monday on which its week begins."""
    day = day_of(moment)
    return day - timedelta(day.weekday())


Set = TypeVar("Set", contravariant=True)
Get = TypeVar("Get", covariant=True)
if TYPE_CHECKING:
    DateTimeField = models.DateTimeField[Set, Get]
else:

    class DateTimeField(models.DateTimeField, Generic[Set, Get]):
        """Django's field takes type arguments only in its stubs."""


class MomentField(DateTimeField[Set, Get]):
    """A datetime that is stored in UTC even without USE_TZ, where Django would store local time."""

    def get_db_prep_value(
        self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False
    ) -> Any:
        moment = value if prepared else self.get_prep_value(value)
        if isinstance(moment, datetime) and not settings.USE_TZ:
            zone = UTC if connection.features.supports_timezones else None
            moment = in_utc(moment).replace(tzinfo=zone)
        return super().get_db_prep_value(moment, connection, prepared=True)

    def select_format(self, compiler: Any, sql: str, params: Any) -> tuple[str, Any]:
        # PostgreSQL would answer in local time, and psycopg2 would drop the offset.
        is_local = compiler.connection.features.supports_timezones and not settings.USE_TZ
        if is_local and not compiler.query.subquery:
            return f"({sql} AT TIME ZONE 'UTC')", params
        return sql, params

    def from_db_value(self, value: datetime | None, *context: Any) -> datetime | None:
        if value is None or settings.USE_TZ or value.year not in CONVERTIBLE_YEARS:
            return value
        return moment_of(value.replace(tzinfo=UTC).timestamp())
