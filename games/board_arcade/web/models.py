from django.db import models

from board_arcade.database import PrimaryModel


class HourlyCount(PrimaryModel):
    """How often one address has done one rate-limited thing in one clock hour."""

    key = models.CharField(primary_key=True, max_length=32)
    hour = models.IntegerField()
    uses = models.IntegerField(default=1)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
