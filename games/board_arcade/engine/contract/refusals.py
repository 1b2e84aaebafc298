"""The sentences for an action that the rules refuse."""

from django.utils.translation import gettext_lazy

RULE_REFUSALS = {
    "game_over": gettext_lazy("The game is over."),
    "move_expected": gettext_lazy("A piece has to move before the next roll."),
    "roll_expected": gettext_lazy("The die has to be rolled first."),
    "deal_expected": gettext_lazy("The deal comes first."),
    "no_deal": gettext_lazy("No deal is due now."),
    "illegal_move": gettext_lazy("That piece cannot move now."),
    "illegal_action": gettext_lazy("That move is not allowed now."),
    "no_dice": gettext_lazy("This game has no dice."),
    "wrong_dice": gettext_lazy("That is not the number of dice to roll."),
    "bad_face": gettext_lazy("A die shows 1 to 6."),
}
