"""Deadlines. They follow from the log alone, so a restart loses none."""

from collections.abc import Mapping

from board_arcade import timing
from board_arcade.conf import settings
from board_arcade.engine.contract.refereeing import is_forced

from .state import BOT, Arrangement, Match, Person, Stage

OPENER_WAIT = 5 * 60
ABANDON_AFTER = 7 * 24 * 60 * 60
# For a reserved match in which nobody plays, since its host may be waiting for the result.
ABANDON_UNPLAYED_AFTER = 60 * 60

CLOCKS = (0, 15, 30, 60, 120, 300)
DEFAULT_CLOCK = 30

# How long the bots' pauses and the animations take.
PACES = {"slow": 1.5, "normal": 1.0, "fast": 0.4}


def plays_itself(match: Match) -> bool:
    """Whether the table makes the next action without waiting for anyone."""
    is_bots = match.bot_finishes_turn or match.is_bot_held(match.position.turn)
    return is_bots or is_forced(match.offered)


def automatic_at(match: Match) -> float | None:
    return _pause_ends_at(match) if match.stage is Stage.PLAYING and plays_itself(match) else None


def _pause_ends_at(match: Match) -> float:
    beats = match.setup.presenter.beats(match.recent[-1]) if match.recent else 1
    return match.waiting_since + settings.BOT_DELAY * PACES[match.settings.pace] * beats


def due_ahead(match: Match, now: float) -> float | None:
    """When the next action is due, if it may be made now because no person could change it."""
    if match.stage is not Stage.PLAYING:
        return None
    if not (_stays_a_bots(match, match.position.turn) or is_forced(match.offered)):
        return None
    due = _pause_ends_at(match)
    return due if due <= now + timing.LOOK_AHEAD else None


def _stays_a_bots(match: Match, seat: int) -> bool:
    """A stand-in's player may return at any moment, and so may one who missed a rematch."""
    is_kept = bool(match.kept_for and match.kept_for[seat])
    return match.seats[seat] == BOT and not is_kept and not match.waiting()


def is_clock_running(match: Match) -> bool:
    """It takes two seated people who are present, or one in a rated match."""
    present = [person for person in match.seated() if not person.is_away]
    return len(present) >= (1 if match.rated else 2)


def clock_ends_at(match: Match) -> float | None:
    has_clock = match.stage is Stage.PLAYING and match.settings.clock
    return _turn_ends_at(match) if has_clock and not plays_itself(match) else None


def _turn_ends_at(match: Match) -> float | None:
    is_timed = match.settings.clock and is_clock_running(match)
    return match.waiting_since + match.settings.clock if is_timed else None


def seeds_close_at(match: Match) -> float | None:
    # A solo match needs no deadline: it begins with the player's seed, or with their first roll.
    is_waiting = match.stage is Stage.SEEDING and not match.header.solo
    return match.waiting_since + timing.SEED_WAIT if is_waiting else None


def starts_at(match: Match) -> float | None:
    """When an arranged table stops waiting for its players."""
    return match.header.starts_by if match.stage is Stage.LOBBY else None


def is_overdue(match: Match, now: float) -> bool:
    due = starts_at(match)
    return due is not None and due <= now


def next_opener(match: Match) -> Person | None:
    """Who would take over from the opener: the longest-seated person who is here."""
    here = (person for person in match.seated() if not (person.is_away or person.has_left))
    return min((person for person in here if person.number != match.opener), default=None)


def handover_at(match: Match) -> float | None:
    if match.opener is None or match.stage is Stage.OVER:
        return None
    since = match.people[match.opener].away_since
    return None if since is None or next_opener(match) is None else since + OPENER_WAIT


def is_abandoned(match: Match, leases: Mapping[str, float], now: float) -> bool:
    """Counted from the last play or seated player's visit."""
    visits = (leases.get(person.player, 0) for person in match.seated())
    last = max((match.waiting_since, starts_at(match) or 0, *visits))
    header = match.header
    is_unplayed = header.arrangement == Arrangement.RESERVED and not match.actions
    if is_unplayed and now > max(last, header.starts_by or 0) + ABANDON_UNPLAYED_AFTER:
        return True
    return now > last + ABANDON_AFTER


def next_tick_at(match: Match) -> float | None:
    due: float | None
    if match.stage is Stage.PLAYING:
        due = _pause_ends_at(match) if plays_itself(match) else _turn_ends_at(match)
    else:
        due = starts_at(match) if match.stage is Stage.LOBBY else seeds_close_at(match)
    if (handover := handover_at(match)) is None:
        return due
    return handover if due is None else min(due, handover)
