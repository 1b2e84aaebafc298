"""The form for a host site, which keeps a new site from inheriting a deleted one's users."""

from django import forms
from django.utils.translation import gettext_lazy as _

from board_arcade.look.colour_form import ColourForm
from board_arcade.look.colours import Palette
from board_arcade.look.current import current_look
from board_arcade.players.models import Player
from board_arcade.players.sites import HostSite
from board_arcade.storage.models import SiteMatch, Table
from board_arcade.storage.scoring.models import Competitor

KEPT_UNDER_A_KEY = (Player, Competitor, SiteMatch, Table)


def belongs_to_deleted_site(key: str) -> bool:
    """Whether users, ratings or matches are stored under a key that no site has now."""
    if HostSite.objects.filter(key=key).exists():
        return False
    return any(model.objects.filter(site=key).exists() for model in KEPT_UNDER_A_KEY)


class HostSiteForm(ColourForm):
    is_same_site = forms.BooleanField(
        label=_("This is the same site that had this key"),
        help_text=_("It gets that site's users, matches and ratings back."),
        required=False,
        widget=forms.HiddenInput,
    )

    def inherited(self) -> Palette:
        return current_look().palette

    def clean(self) -> None:
        super().clean()
        key, is_same_site = self.cleaned_data.get("key"), self.cleaned_data["is_same_site"]
        is_refused = key and not is_same_site and belongs_to_deleted_site(key)
        if is_refused:
            problem = _(
                "A deleted site had this key, and its users, matches or ratings are still stored."
                " Choose another key, or tick the box below if this is the same site."
            )
            self.add_error("key", problem)
        if is_refused or is_same_site:
            self.fields["is_same_site"].widget = forms.CheckboxInput()
