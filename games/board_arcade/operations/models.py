from django.db import models
from django.utils.translation import gettext_lazy as _

from board_arcade.database import PrimaryModel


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

    def __str__(self) -> str:
        return f"{self.day} {self.listing_slug}"


class RollUp(PrimaryModel):
    """Its one row holds the number of the last finished match that the daily counts include."""

    id = models.IntegerField(primary_key=True, default=1)
    last_number = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.last_number)
