from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from django.db import models
from django.templatetags.static import static
from django.urls import get_script_prefix, reverse
from django.utils.translation import gettext_lazy as _

from board_arcade.database import PrimaryModel
from board_arcade.display.naming import in_language
from board_arcade.web.links import under_prefix

from .colours import OUR_PALETTE, Palette
from .footer import Link, links_in

OUR_NAME = "Board Arcade"
THE_ONE = 1


class Shown(NamedTuple):
    """A picture as a page shows it."""

    url: str
    width: int
    height: int


class Look(PrimaryModel):
    """What the owner has chosen. There is at most one row, and none until they save one."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=THE_ONE, editable=False)
    name = models.CharField(
        _("name"),
        max_length=40,
        blank=True,
        help_text=_("Shown in the header, in the browser's tab and in previews of links."),
    )
    links = models.TextField(
        _("footer links"),
        max_length=2000,
        blank=True,
        help_text=_(
            "One on each line: a label, and then a path, a web address or an email address."
        ),
    )
    translations = models.JSONField(default=dict, editable=False)
    colours = models.JSONField(default=dict, editable=False)
    pictures = models.JSONField(default=dict, editable=False)
    """The digest, width and height of each `LookPicture`, so that a page needs only this row."""

    unsaved_pictures: Mapping[str, Shown | None] = MappingProxyType({})
    """What a preview shows in place of the stored pictures."""

    class Meta:
        verbose_name = _("look")
        verbose_name_plural = _("look")
        default_permissions = ("change",)

    def __str__(self) -> str:
        return self._translated("name") or OUR_NAME

    @property
    def footer(self) -> tuple[Link, ...]:
        links, prefix = links_in(self._translated("links")), get_script_prefix()
        return tuple(Link(label, under_prefix(address, prefix)) for label, address in links)

    @property
    def palette(self) -> Palette:
        return OUR_PALETTE.changed(self.colours)

    @cached_property
    def logo(self) -> Shown | None:
        return self.picture("logo")

    @cached_property
    def dark_logo(self) -> Shown | None:
        return self.picture("dark_logo")

    @property
    def has_name_beside_logo(self) -> bool:
        """Only a wide logo has room in a header to say whose arcade this is."""
        return bool(self.name and self.logo and self.logo.width < 2 * self.logo.height)

    @property
    def icon_url(self) -> str:
        """The uploaded icon, or else the name's initial if the arcade does not look like ours."""
        if icon := self.picture("icon"):
            return icon.url
        if not (self.name or self.colours):
            return static("board_arcade/icon.svg")
        light = self.palette.light
        initial = next(filter(str.isalnum, str(self).upper()), "")
        colours = [light.accent[1:], light.on_accent[1:]]
        return reverse("board_arcade:initial", args=[*colours, initial])

    @property
    def poster_url(self) -> str:
        """The logo on the page's colour, for link previews, if there is a logo."""
        if "large_logo" not in self.pictures:
            return ""
        digest, page = self.pictures["large_logo"][0], self.palette.light.page
        return reverse("board_arcade:poster", args=[digest, page[1:]])

    def picture(self, kind: str) -> Shown | None:
        if kind in self.unsaved_pictures or kind not in self.pictures:
            return self.unsaved_pictures.get(kind)
        digest, width, height = self.pictures[kind]
        return Shown(reverse("board_arcade:look-picture", args=[kind, digest]), width, height)

    def _translated(self, field: str) -> str:
        translated: dict[str, str] = in_language(self.translations, {})
        return translated.get(field) or str(getattr(self, field))


class LookPicture(PrimaryModel):
    """A logo or icon. It is in the database, so it needs no media storage and no writable disk."""

    kind = models.SlugField(primary_key=True)
    png = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind
