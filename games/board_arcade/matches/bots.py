"""A bot's choice of action. It is made before the table decides, and a `Tick` brings it in."""

from board_arcade import timing
from board_arcade.conf import settings
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.hiding import seen_on_turn
from board_arcade.engine.guard import report
from board_arcade.engine.thinking import chooses_quickly
from board_arcade.players.identity import Players

from . import deadlines
from .commands import Choice
from .state import NORMAL, Match


def must_choose(match: Match, here: Players, now: float) -> bool:
    """Whether a tick at `now` needs a choice in order to play."""
    due = deadlines.automatic_at(match)
    is_due = due is not None and due <= now
    return is_due and match.goes_on_for(here) and match.needs_choice


def may_choose_ahead(match: Match, here: Players, now: float) -> bool:
    is_near = deadlines.pause_ahead(match, now) is not None
    return is_near and match.needs_choice and bool(match.seats_of(here))


def quick_choice(match: Match) -> Choice | None:
    """A quick bot's choice, or None if there is nothing to choose or the bot needs a thread."""
    if not match.needs_choice or not chooses_quickly(match.header.game):
        return None
    try:
        return choose(match)
    except Exception as error:
        return choose_instead(match, error)


def least_thought(match: Match) -> float:
    """The seconds that a choice is held back for, since a quick one would tell of an easy hand."""
    return min(timing.HIDDEN_THOUGHT, settings.BOT_DELAY) if match.setup.hides else 0


def choose(match: Match) -> Choice:
    """Runs the game's own bot, so it belongs on a `Thinker`."""
    position, rules = match.position, match.setup.turns
    if len(offered := match.offered) == 1:
        return Choice(match.actions, offered[0])
    # A stand-in plays at the normal level, whatever the table's own bots do.
    level = NORMAL if match.person_in(position.turn) else match.level_of(position.turn)
    chosen = match.header.game.choose(match.setup, seen_on_turn(rules, position), level)
    return Choice(match.actions, refereeing.on_offer(rules, position, chosen))


def choose_instead(match: Match, error: Exception) -> Choice:
    report(f"A bot failed in {match.header}, so its first legal move is played.", error)
    return Choice(match.actions, match.offered[0])
