from django.contrib.flatpages.models import FlatPage
from django.db import models
from django.utils.translation import gettext_lazy as _


class Page(FlatPage):
    class Meta:
        proxy = True
        verbose_name = _("page")
        verbose_name_plural = _("pages")

    def __str__(self) -> str:
        return self.title


class Translation(models.Model):
    """A page in one more language."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="translations")
    language = models.CharField(_("language"), max_length=35)
    title = models.CharField(_("title"), max_length=200)
    content = models.TextField(_("text"))

    class Meta:
        verbose_name = _("translation")
        verbose_name_plural = _("translations")
        # Whoever may change a page may translate it.
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["page", "language"], name="arcade_pages_one_a_language")
        ]

    def __str__(self) -> str:
        return self.title
