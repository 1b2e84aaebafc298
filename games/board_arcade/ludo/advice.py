"""The sentences of hints."""

from django.utils.translation import gettext_lazy as _

from .bots.reasons import Reason

SENTENCES = {
    Reason.ONLY_MOVE: _("It is the only move."),
    Reason.WINS: _("It wins the game."),
    Reason.TAKES_PLACE: _("It finishes your race, and takes the next place."),
    Reason.CAPTURES_FOR_PARTNER: _("The capture also takes a threat off your partner."),
    Reason.CAPTURES: _("It sends a rival back to the yard."),
    Reason.HOME: _("It brings a piece home."),
    Reason.LANE: _("It reaches the lane, where no rival can follow."),
    Reason.ENTERS: _("It brings another piece into play."),
    Reason.ESCAPES: _("It escapes a rival who could capture it with one roll."),
    Reason.BLOCKADE: _("It forms a blockade, which nobody can pass."),
    Reason.WALL: _("It forms a wall, which rivals cannot pass."),
    Reason.PAIR: _("It forms a pair, which cannot be captured."),
    Reason.SAFE_SQUARE: _("It reaches a safe square."),
    Reason.SHIELDS_PARTNER: _("It takes a threat off your partner."),
    Reason.CHASES: _("It chases a rival, who is then one roll away."),
    Reason.KEEPS_BLOCKADE: _("It keeps the blockade closed."),
    Reason.KEEPS_PAIR: _("It keeps the pair together."),
    Reason.AVOIDS_DANGER: _(
        "Another move would land within one roll of a rival. This one does not."
    ),
    Reason.KEEPS_SHELTER: _("It lets another piece stay on its safe square."),
    Reason.MOVES_PARTNER: _("It brings your partner's piece closer to home."),
    Reason.LEADER: _("Of the pieces that can move, it is the nearest to home."),
    Reason.ADVANCES: _("It brings up a piece from behind."),
}
