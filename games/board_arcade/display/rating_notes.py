"""Says why a match that could have been rated is not."""

from django.utils.translation import gettext as _

from board_arcade.matches.state import BOT, PLAYED_OUT, Match


def why_unrated(match: Match, is_erased: bool = False) -> str:
    """The sentence, if any. `is_erased` says that an account was deleted before the end."""
    if not match.header.wants_rating or not match.entrants:
        return ""
    if BOT in match.entrants:
        return _("This game is not rated, because a seat has a bot.")
    if match.has_guest:
        return _("This game is not rated, because a player is not signed in.")
    if match.ending not in (None, *PLAYED_OUT):
        return _("No rating has changed.")
    if match.ending and match.rated:
        return _("This game is not rated.") if is_erased else ""
    gone = {*range(match.setup.seats)} if match.ending else {*match.departures}
    if any({*side} <= gone for side in match.sides_yet_to_act()):
        return _("This game is not rated, because somebody never played.")
    return "" if match.rated else _("This game is not rated.")
