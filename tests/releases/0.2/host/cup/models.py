from datetime import timedelta

from django.conf import settings
from django.db import models
from django.dispatch import receiver
from django.utils import timezone

from board_arcade.hosting import open_table
from board_arcade.signals import match_finished


class Slot(models.Model):
    cup = models.SlugField()
    number = models.IntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)

    class Meta:
        unique_together = ["cup", "number"]


def advance(cup):
    """Moves winners on, and returns the tables that are open. It is safe to repeat."""
    draw = {slot.number: slot.user for slot in Slot.objects.filter(cup=cup)}
    tables = []
    for n in range(7, 0, -1):
        if n in draw or 2 * n not in draw or 2 * n + 1 not in draw:
            continue
        left = [user for user in (draw[2 * n], draw[2 * n + 1]) if user]
        if len(left) == 2:
            deadline = timezone.now() + timedelta(hours=1)
            table = open_table(
                "four-in-a-row", left, reference=f"cup/{cup}/{n}", starts_by=deadline, rated=True
            )
            if not table.ending:
                tables.append(table)
                continue
            by_place = sorted(table.seats, key=lambda seat: seat.place)
            left = [seat.entrant for seat in by_place if not seat.quit]
        draw[n] = left[0] if left else None
        Slot.objects.get_or_create(cup=cup, number=n, defaults={"user": draw[n]})
    return tables


@receiver(match_finished)
def after_match(match, **kwargs):
    if match.reference.startswith("cup/"):
        advance(match.reference.split("/")[1])
