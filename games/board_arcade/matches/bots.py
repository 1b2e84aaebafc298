"""A bot's choice of action. It is made before the table decides, and a `Tick` brings it in."""

from board_arcade.engine.contract import refereeing
from board_arcade.engine.guard import Guard, report
from board_arcade.engine.thinking import chooses_quickly, thinker_for
from board_arcade.players.identity import Players

from . import deadlines
from .commands import Choice
from .state import NORMAL, Match


def must_choose(match: Match, here: Players, now: float) -> bool:
    """Whether a tick at `now` needs a choice in order to play."""
    due = deadlines.automatic_at(match)
    is_due = due is not None and due <= now
    return is_due and match.goes_on_for(here) and len(match.offered) > 1


def may_choose_ahead(match: Match, here: Players, now: float) -> bool:
    is_near = deadlines.pause_ahead(match, now) is not None
    return is_near and len(match.offered) > 1 and bool(match.seats_of(here))


def quick_choice(match: Match) -> Choice | None:
    """A quick bot's choice, or None if there is nothing to choose or the bot needs a thread."""
    if len(match.offered) == 1 or not chooses_quickly(match.header.game):
        return None
    try:
        return choose(match)
    except Exception as error:
        return choose_instead(match, error)


def awaited_choice(match: Match, here: Players, now: float) -> Choice | None:
    """Blocks until the bot has chosen, if a tick at `now` needs that."""
    with Guard(match.header):
        if not must_choose(match, here, now):
            return None
    try:
        return thinker_for(match.header.game).submit(choose, match).result()
    except Exception as error:
        return choose_instead(match, error)


def choose(match: Match) -> Choice:
    """Runs the game's own bot, so it belongs on a `Thinker`."""
    position = match.position
    # A stand-in plays at the normal level, whatever the table's own bots do.
    level = NORMAL if match.person_in(position.turn) else match.level_of(position.turn)
    chosen = match.header.game.choose(match.setup, position, level)
    return Choice(match.actions, refereeing.on_offer(match.setup.turns, position, chosen))


def choose_instead(match: Match, error: Exception) -> Choice:
    report(f"A bot failed in {match.header}, so its first legal move is played.", error)
    return Choice(match.actions, match.offered[0])
