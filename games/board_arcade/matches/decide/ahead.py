"""Actions that wait for nobody are made early, so that several share one commit and one push.

Each is stamped with the moment at which it is due, and browsers show it then.
"""

from contextlib import suppress

from board_arcade.engine.guard import GameFailed, Guard

from ..bots import quick_choice
from ..commands import Choice
from ..deadlines import due_ahead
from ..state import Match
from ..timeline import MOST_AHEAD
from .draft import Decision, Draft
from .play import add_bot_action


def play_ahead(match: Match, choice: Choice | None, now: float) -> list[Decision]:
    """One decision for each action, up to the first that needs a person or a slow bot."""
    decisions: list[Decision] = []
    # A fault in a later action must not undo these. The table meets it again when it is due.
    with suppress(GameFailed), Guard(match.header):
        while len(decisions) < MOST_AHEAD and (due := due_ahead(match, now)) is not None:
            draft = Draft(match, frozenset(), max(due, now), is_early=due > now)
            is_chosen = choice and choice.after == match.actions
            add_bot_action(draft, choice if is_chosen else quick_choice(match))
            # A place or a result shows in pages and reaches the host, so it waits for its moment.
            if not draft.entries or draft.match.revision != match.revision:
                break
            decisions.append(draft.decision())
            match = draft.match
    return decisions
