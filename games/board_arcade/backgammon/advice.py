"""The sentences of hints."""

from django.utils.translation import gettext_lazy as _

from .bots.reasons import Reason

SENTENCES = {
    Reason.ONLY_MOVE: _("It is the only move."),
    Reason.WINS: _("It wins the game."),
    Reason.HITS_TWO: _("It sends more than one checker to the bar."),
    Reason.HITS: _("It sends a rival checker to the bar."),
    Reason.BEARS_OFF: _("It bears off, and the first to finish wins."),
    Reason.BREAKS_CONTACT: _("It gets past your rival while you lead the race."),
    Reason.BRINGS_HOME: _("It brings a checker into your home board."),
    Reason.RACES: _("Nothing can be hit now, so it just runs for home."),
    Reason.PRIME: _("It lengthens your row of closed points, which is hard to pass."),
    Reason.ANCHOR: _("It takes a safe point in your rival's home board."),
    Reason.HOME_POINT: _("It closes a point in your home board, where your rival enters."),
    Reason.POINT: _("It closes a point, where your rival cannot land."),
    Reason.ESCAPES: _("It gets a checker out of your rival's home board."),
    Reason.TIDIES: _("It leaves fewer lone checkers to be hit."),
    Reason.ENTERS: _("It brings you back in from the bar."),
    Reason.STAYS_SAFE: _("It leaves nothing that your rival can hit."),
    Reason.SPLITS: _("It splits your back checkers, which gives them more ways out."),
    Reason.BUILDS: _("It brings up a checker that can help to close a point."),
    Reason.ADVANCES: _("It is the best way forward that the bot can see."),
}
