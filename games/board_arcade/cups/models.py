import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from board_arcade.catalog.models import Listing
from board_arcade.database import PrimaryModel
from board_arcade.moments import MomentField, has_passed
from board_arcade.storage.models import Table
from board_arcade.storage.scoring.models import Competitor

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 256
REFERENCE = "arcade-cup"


class Cup(PrimaryModel):
    class State(models.TextChoices):
        OPEN = "open", _("Open for sign-up")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")
        CALLED_OFF = "called_off", _("Called off")
        TOO_FEW = "too_few", _("Too few signed up")

    key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    title = models.CharField(_("title"), max_length=100)
    slug = models.SlugField(_("slug"), unique=True, help_text=_("Part of the address."))
    listing = models.ForeignKey(
        Listing, models.SET_NULL, null=True, related_name="+", verbose_name=_("listing")
    )
    starts_at = MomentField(_("start"), help_text=_("Players can sign up until then."))
    days = models.PositiveSmallIntegerField(_("pace"), default=0)
    """For each turn, or 0 for a live cup."""
    seats = models.PositiveSmallIntegerField(
        _("seats at a table"), default=2, help_text=_("The winner of each table goes on.")
    )
    state = models.CharField(_("status"), max_length=10, choices=State, default=State.OPEN)
    options = models.JSONField(default=dict, editable=False)
    """The listing's presets at the start, so that every round plays the same game."""

    class Meta:
        ordering = ["-starts_at", "-pk"]
        verbose_name = _("cup")
        verbose_name_plural = _("cups")
        indexes = [models.Index(fields=["state", "starts_at"], name="board_arcade_cups_due")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("board_arcade:cup", args=[self.slug])

    @property
    def has_open_listing(self) -> bool:
        return self.listing is not None and self.listing.is_public and not self.listing.no_new_games

    @property
    def takes_entrants(self) -> bool:
        return self.state == Cup.State.OPEN and not has_passed(self.starts_at)

    @property
    def is_over(self) -> bool:
        return self.state not in (Cup.State.OPEN, Cup.State.RUNNING)


class Entrant(PrimaryModel):
    cup = models.ForeignKey(Cup, models.CASCADE, related_name="entrants", db_index=False)
    # Erasing an account leaves its line in the bracket, without a name.
    competitor = models.ForeignKey(Competitor, models.SET_NULL, null=True, related_name="+")
    seed = models.PositiveSmallIntegerField(_("seed"), null=True)
    is_removed = models.BooleanField(_("removed"), default=False)
    last_round = models.PositiveSmallIntegerField(null=True)
    """The furthest that they have reached."""
    is_champion = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        # Entrants use the cups' permissions.
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["cup", "competitor"], name="board_arcade_one_entry")
        ]

    def __str__(self) -> str:
        # Not the name, because the admin's log would keep that after the user is deleted.
        return f"#{self.pk}"

    @property
    def is_gone(self) -> bool:
        return self.is_removed or self.competitor_id is None


class Tie(PrimaryModel):
    """One place in the bracket. It takes no match if it is a bye, and several after draws."""

    class State(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        PLAYING = "playing"
        DECIDED = "decided"

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="ties", db_index=False)
    round = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    players = models.JSONField(default=list)
    """The ids of the entrants who have reached it."""
    contenders = models.JSONField(default=list)
    """Those of them who play its present or next match, in the order of their seats."""
    matches = models.PositiveSmallIntegerField(default=0)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    winner = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["round", "position"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["cup", "round", "position"], name="board_arcade_one_tie"
            )
        ]

    def __str__(self) -> str:
        return f"{self.round}/{self.position + 1}"

    @property
    def is_decided(self) -> bool:
        return self.state == Tie.State.DECIDED

    @property
    def is_bye(self) -> bool:
        return self.is_decided and len(self.players) < 2
