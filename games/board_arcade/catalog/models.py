import uuid

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from board_arcade.engine.game import Game, Options
from board_arcade.engine.registry import installed_games
from board_arcade.engine.rules import BadSetup


class ListingQuerySet(models.QuerySet["Listing"]):
    def public(self) -> "ListingQuerySet":
        return self.filter(published=True, game__in=list(installed_games()))


class Listing(models.Model):
    """A game with preset options, as the catalog offers it."""

    key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    title = models.CharField(_("title"), max_length=100)
    slug = models.SlugField(_("slug"), unique=True)
    summary = models.CharField(_("summary"), max_length=200, blank=True)
    game = models.CharField(_("game"), max_length=50)
    options = models.JSONField(_("options"), default=dict, blank=True)
    published = models.BooleanField(_("published"), default=False)
    needs_sign_in = models.BooleanField(_("players must sign in"), default=False)
    order = models.IntegerField(_("order"), default=0)

    objects = ListingQuerySet.as_manager()

    class Meta:
        ordering = ["order", "title", "pk"]
        verbose_name = _("listing")
        verbose_name_plural = _("listings")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("board_arcade:game", args=[self.slug])

    @property
    def engine(self) -> Game:
        return installed_games()[self.game]

    @property
    def preset(self) -> Options:
        return self.engine.complete(self.options)

    @property
    def cover(self) -> str:
        return self.engine.cover(self.preset)

    def clean(self) -> None:
        if self.game not in installed_games():
            return
        self.options = self.options or {}
        if not isinstance(self.options, dict):
            raise ValidationError({"options": _('Options look like {"quick": true}.')})
        try:
            self.engine.set_up(self.options, max(self.engine.seat_counts))
        except BadSetup as error:
            raise ValidationError({"options": str(error)}) from error
