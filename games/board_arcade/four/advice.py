"""The sentences of hints."""

from django.utils.translation import gettext_lazy as _

from .bots.reasons import Reason

SENTENCES = {
    Reason.WINS: _("It wins the game."),
    Reason.ONLY_MOVE: _("It is the only move."),
    Reason.BLOCKS_ONE_OF_TWO: _("It blocks one line, but your rival has another."),
    Reason.BLOCKS: _("It blocks your rival's four in a row."),
    Reason.LOST: _("Every column lets your rival win, so hope for a slip."),
    Reason.FORKS: _("It makes two threats, and your rival can stop only one."),
    Reason.THREATENS: _("It threatens four in a row, so your rival has to block."),
    Reason.PREVENTS_FORK: _("It stops your rival from making two threats at once."),
    Reason.PREPARES_THREAT: _("It lines up three, with a gap that may win later."),
    Reason.AVOIDS_GIFT: _("It avoids playing under a space where your rival would win."),
    Reason.CENTRE: _("It takes the centre column, which the most lines cross."),
    Reason.BUILDS: _("It adds to a line that you can still complete."),
    Reason.SPOILS: _("It spoils a line that your rival has begun."),
    Reason.WAITS: _("It is safe: your rival cannot win with the next disc."),
}
