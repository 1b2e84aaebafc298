"""Makes the actions that wait for nobody at once, so that a run shares one commit and one push.

Each entry notes the pause that comes before it, and the browser keeps that pace.
"""

from contextlib import suppress

from board_arcade.engine.guard import GameFailed, Guard

from ..bots import quick_choice
from ..commands import Choice
from ..deadlines import pause_ahead
from .draft import Decision, Draft
from .play import add_bot_action

# Enough for most rounds of five bots.
LONGEST_RUN = 20


def play_ahead(decision: Decision, choice: Choice | None, now: float) -> Decision:
    """Adds actions to a decision, up to the first that needs a person or a slow bot."""
    match, entries, sequel = decision
    # A fault in a later action must not undo these. The table meets it again when it is due.
    with suppress(GameFailed), Guard(match.header):
        for _ in range(LONGEST_RUN):
            if (pause := pause_ahead(match, now)) is None:
                break
            draft = Draft(match, frozenset(), now)
            is_chosen = choice and choice.after == match.actions
            add_bot_action(draft, choice if is_chosen else quick_choice(match), pause=pause)
            # A place or a result reaches the host, so it waits until the players can see it.
            if not draft.entries or draft.match.revision != match.revision:
                break
            match, entries = draft.match, (*entries, *draft.entries)
    return Decision(match, entries, sequel)
