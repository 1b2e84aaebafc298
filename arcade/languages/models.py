from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils.translation import gettext, gettext_lazy as _

from board_arcade.web.language import nearest_spoken


def translated_languages() -> dict[str, str]:
    """The names by code of the languages in the settings that the arcade speaks."""
    spoken = {code: name for code, name in settings.LANGUAGES if nearest_spoken(code) == code}
    return spoken or dict(settings.LANGUAGES)


class Offer(models.Model):
    """The owner's choice among the languages in the settings. There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    # Those that are left out, so that a language which is added later is on offer at once.
    withheld = models.JSONField(default=list, editable=False)
    default = models.CharField(_("default language"), max_length=35)

    class Meta:
        verbose_name = verbose_name_plural = _("languages on offer")
        default_permissions = ("change",)

    def __str__(self) -> str:
        return gettext("Languages on offer")

    @cached_property
    def _translated(self) -> dict[str, str]:
        return translated_languages()

    @property
    def languages(self) -> dict[str, str]:
        """Their names by code. If the settings have lost every chosen one, the rest take over."""
        offered = {
            code: name for code, name in self._translated.items() if code not in self.withheld
        }
        return offered or self._translated

    @property
    def fallback(self) -> str:
        """The language of a visitor who reads none of those on offer."""
        if self.default in self.languages:
            return self.default
        if settings.LANGUAGE_CODE in dict(settings.LANGUAGES).keys() - self.languages.keys():
            return next(iter(self.languages))
        return settings.LANGUAGE_CODE
