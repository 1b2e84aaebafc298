"""Plays a day for each listing. Tidying adds them up, so that live play does no counting."""

import collections
from dataclasses import dataclass, field
from datetime import date, timedelta
from uuid import UUID

from django.db import models, transaction
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from board_arcade.database import PrimaryModel, app_alias, app_connection
from board_arcade.matches.state import PLAYED_OUT, Stage
from board_arcade.moments import day_of
from board_arcade.storage.models import Table

NO_LISTING = UUID(int=0)
BATCH = 2000
# Keeps the histogram small. A match that took longer was left and picked up again.
LONGEST_MINUTES = 240


class DailyCount(PrimaryModel):
    """The ended matches of one listing that began on one day. It outlives them."""

    day = models.DateField()
    listing = models.UUIDField()
    listing_slug = models.CharField(max_length=50)
    started = models.PositiveIntegerField()
    lengths = models.JSONField(help_text="How many were played out in each number of minutes.")

    class Meta:
        verbose_name = _("daily count")
        # The admin's menu shows this for the page that draws them.
        verbose_name_plural = _("operations")
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["day", "listing"], name="board_arcade_one_count")
        ]


class RollUp(PrimaryModel):
    """Its one row holds the number of the last finished match that the daily counts include."""

    id = models.IntegerField(primary_key=True, default=1)
    last_number = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()


@dataclass
class Plays:
    slug: str = ""
    started: int = 0
    lengths: collections.Counter[str] = field(default_factory=collections.Counter)
    """How many matches were won or drawn after each whole number of minutes."""

    def add(self, other: "Plays") -> None:
        self.slug = other.slug or self.slug
        self.started += other.started
        self.lengths.update(other.lengths)

    @property
    def finished(self) -> int:
        return self.lengths.total()

    @property
    def percent_finished(self) -> int | None:
        return round(100 * self.finished / self.started) if self.started else None

    @property
    def median_minutes(self) -> int | None:
        remaining = self.finished / 2
        for minutes in sorted(self.lengths, key=int):
            remaining -= self.lengths[minutes]
            if remaining <= 0:
                return int(minutes)
        return None


Counts = dict[tuple[UUID, date], Plays]


def counted_up_to() -> int:
    """The number of the last finished match that the daily counts include."""
    return RollUp.objects.values_list("last_number", flat=True).first() or 0


def plays_since(first: date) -> Counts:
    """The plays of each listing by the day they began, with those not yet rolled up."""
    fresh = Table.objects.filter(
        Q(stage=Stage.PLAYING) | Q(number__gt=counted_up_to()),
        started_at__gte=timezone.now() - (day_of(timezone.now()) - first + timedelta(2)),
    )
    counts = _count(fresh)
    _add_stored(counts, DailyCount.objects.filter(day__gte=first))
    return {key: plays for key, plays in counts.items() if key[1] >= first}


def roll_up() -> None:
    while Table.objects.filter(number__gt=counted_up_to()).exists():
        RollUp.objects.get_or_create(pk=1)
        with transaction.atomic(app_alias()):
            # Takes the lock, so that two workers never count the same match.
            RollUp.objects.update(last_number=F("last_number"))
            waiting = Table.objects.filter(number__gt=counted_up_to())
            if last := waiting.order_by("number")[:BATCH].aggregate(last=Max("number"))["last"]:
                _store(_count(waiting.filter(number__lte=last)))
                RollUp.objects.update(last_number=last)


def _count(tables: QuerySet[Table]) -> Counts:
    counts: Counts = {}
    columns = ("listing", "listing_slug", "started_at", "ended_at", "ending")
    for listing, slug, started_at, ended_at, ending in tables.values_list(*columns):
        if started_at:
            plays = counts.setdefault((listing or NO_LISTING, day_of(started_at)), Plays(slug))
            plays.started += 1
            if ended_at and ending in PLAYED_OUT:
                minutes = round((ended_at.timestamp() - started_at.timestamp()) / 60)
                plays.lengths[str(min(max(minutes, 1), LONGEST_MINUTES))] += 1
    return counts


def _add_stored(counts: Counts, rows: QuerySet[DailyCount]) -> None:
    columns = ("listing", "day", "listing_slug", "started", "lengths")
    for listing, day, slug, started, lengths in rows.values_list(*columns):
        stored = Plays(slug, started, collections.Counter(lengths))
        if counts.setdefault((listing, day), stored) is not stored:
            counts[listing, day].add(stored)


def _store(counts: Counts) -> None:
    changed = list(counts)
    listings, days = {key[0] for key in changed}, {key[1] for key in changed}
    _add_stored(counts, DailyCount.objects.filter(listing__in=listings, day__in=days))
    rows = []
    for listing, day in changed:
        plays = counts[listing, day]
        figures = {"started": plays.started, "lengths": dict(plays.lengths)}
        rows.append(DailyCount(listing=listing, day=day, listing_slug=plays.slug, **figures))
    # MySQL finds the unique columns by itself, and refuses to be told them.
    names_columns = app_connection().features.supports_update_conflicts_with_target
    DailyCount.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["day", "listing"] if names_columns else None,
        update_fields=["started", "lengths"],
    )
