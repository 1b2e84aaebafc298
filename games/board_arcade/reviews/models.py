from django.db import models

from board_arcade.database import PrimaryModel
from board_arcade.storage.models import Table


class StoredReview(PrimaryModel):
    """A review that has been asked for. It holds seats and numbers, and no names.

    Its times are seconds since the Unix epoch.
    """

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    asked_at = models.FloatField()
    worker = models.CharField(max_length=32, blank=True)
    """The process that is to work it out. Empty once that is done, or has failed."""
    claimed_until = models.FloatField(db_index=True)
    """Its worker keeps putting this off. Once it has passed, any other may take over."""
    progress = models.FloatField(default=0)
    figures = models.JSONField(null=True)

    class Meta:
        default_permissions = ()
