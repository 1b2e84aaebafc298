"""The fixed reactions that stand in for chat."""

from django.utils.translation import gettext_lazy as _

SECONDS_BETWEEN = 2
SECONDS_SHOWN = 6

REACTIONS = {
    "hello": ("👋", _("Hello!")),
    "nice": ("👏", _("Well played!")),
    "laugh": ("😄", _("Ha ha!")),
    "ouch": ("😱", _("Oh no!")),
    "thanks": ("🤝", _("Good game!")),
}
