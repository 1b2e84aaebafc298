from django.db import models

from board_arcade.database import PrimaryModel

# Migration 0001 imports this from here.
from board_arcade.players.sites import new_secret as new_secret


class DeletedSlug(PrimaryModel):
    """A slug of a deleted listing. A snippet that has it still leads to the matches under way."""

    slug = models.SlugField(primary_key=True)
    listing = models.UUIDField()

    class Meta:
        default_permissions = ()
