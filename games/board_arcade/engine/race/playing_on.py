"""The option to play on for places, and the words for those places."""

from django.utils.translation import gettext, gettext_lazy

from ..contract.game import Option, Setup
from ..contract.rules import BadSetup

PLAY_ON = Option(
    "play_on",
    gettext_lazy("Play on for places"),
    gettext_lazy("After the winner, the rest race for second and third."),
    house_rule=True,
)

ORDINALS = (gettext_lazy("1st"), gettext_lazy("2nd"), gettext_lazy("3rd"))
FINISHES = (
    gettext_lazy("%(name)s took first place."),
    gettext_lazy("%(name)s took second place."),
    gettext_lazy("%(name)s took third place."),
)


def plays_on(setup: Setup, in_teams: bool = False) -> bool:
    is_on = PLAY_ON.is_on(setup.options)
    if is_on and (setup.seats < 3 or in_teams):
        raise BadSetup(gettext("Playing on for places needs three or four players, and no teams."))
    return is_on
