from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from board_arcade.database import PrimaryModel
from board_arcade.players.accounts import LONGEST_SUBJECT, Account
from board_arcade.players.names import MAX_LENGTH

from . import skill

MATCHES_BEFORE_RANKING = 5


class Competitor(PrimaryModel):
    """What the leaderboards know of an account."""

    site = models.CharField(_("host site"), max_length=50, blank=True)
    subject = models.CharField(_("user's id"), max_length=LONGEST_SUBJECT)
    name = models.CharField(_("name"), max_length=MAX_LENGTH, blank=True)
    """From the last match that counted in which they had one."""
    keeps_off = models.BooleanField(_("keeps off by choice"), default=False)
    hidden = models.BooleanField(_("hidden by a moderator"), default=False)

    class Meta:
        verbose_name = _("leaderboard player")
        verbose_name_plural = _("leaderboard players")
        # Whoever may moderate matches may hide a player.
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["site", "subject"], name="board_arcade_one_competitor")
        ]

    def __str__(self) -> str:
        # Not the name, because the admin's log would keep that after the user is deleted.
        return f"#{self.pk}"

    @classmethod
    def of(cls, account: Account) -> models.QuerySet[Self]:
        return cls.objects.filter(**account._asdict())

    @classmethod
    def choose(cls, account: Account, keeps_off: bool) -> None:
        if not cls.of(account).update(keeps_off=keeps_off) and keeps_off:
            cls.objects.get_or_create(**account._asdict())
            cls.of(account).update(keeps_off=True)

    @property
    def account(self) -> Account:
        return Account(self.site, self.subject)


class Standing(PrimaryModel):
    """An account's figures in one listing. They outlive its matches."""

    competitor = models.ForeignKey(
        Competitor, models.CASCADE, related_name="standings", db_index=False
    )
    listing = models.UUIDField()
    # Copied from the competitor, so that one index holds a site's whole leaderboard.
    site = models.CharField(max_length=50, blank=True)

    mu = models.FloatField(default=skill.NEWCOMER.mu)
    sigma = models.FloatField(default=skill.NEWCOMER.sigma)
    played = models.PositiveIntegerField(default=0)
    ranked_rating = models.IntegerField(null=True)
    """The rating, once enough matches are behind it."""

    week = models.DateField(null=True)
    wins = models.PositiveIntegerField(default=0)
    """In the week that begins on `week`."""

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["competitor", "listing"], name="board_arcade_one_standing"
            )
        ]
        indexes = [
            models.Index(
                fields=["listing", "site", "-ranked_rating", "id"], name="board_arcade_by_rating"
            ),
            models.Index(
                fields=["listing", "site", "week", "-wins", "id"], name="board_arcade_by_wins"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.competitor_id} {self.listing}"

    @property
    def skill(self) -> skill.Skill:
        return skill.Skill(self.mu, self.sigma)

    @property
    def rating(self) -> int:
        return self.skill.rating
