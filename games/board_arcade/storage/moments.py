"""Turns the log's seconds into the host's datetimes and days."""

from datetime import UTC, date, datetime, timedelta

from django.conf import settings
from django.utils import timezone


def moment_of(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC if settings.USE_TZ else None)


def day_of(moment: datetime) -> date:
    if timezone.is_naive(moment):
        return moment.date()
    return timezone.localdate(moment, timezone.get_default_timezone())


def week_of(moment: datetime) -> date:
    """The Monday on which its week begins."""
    day = day_of(moment)
    return day - timedelta(day.weekday())
