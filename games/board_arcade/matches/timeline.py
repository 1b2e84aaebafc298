"""What people see of a match whose latest plays were made before they were due."""

from .state import BOT, EarlyPlay, Match, Stage

MOST_AHEAD = 12
# All that a play changes, unless it takes a place or ends the match.
BOARD_FIELDS = ("version", "position", "actions", "recent", "last_roll", "tallies", "waiting_since")


def timeline(match: Match, now: float) -> list[Match]:
    """The match with the board that is due now, and then with each board that is still to come."""
    early = match.early_plays if match.stage is Stage.PLAYING else ()
    return [*(match._replace(**before) for due, before in early if due > now), match]


def with_early_play(match: Match, due: float) -> tuple[EarlyPlay, ...]:
    before = {name: getattr(match, name) for name in BOARD_FIELDS}
    # Someone who is given the bot's seat meanwhile must not be asked for this play.
    before["bot_finishes_turn"] = match.bot_finishes_turn or match.seats[match.position.turn] == BOT
    return (*match.early_plays[-2 * MOST_AHEAD :], EarlyPlay(due, before))


def at_another_pace(match: Match, now: float, factor: float) -> Match:
    """What is left of each wait is `factor` times as long."""

    def moved(moment: float) -> float:
        return now + (moment - now) * factor if moment > now else moment

    early = tuple(
        EarlyPlay(moved(due), {**before, "waiting_since": moved(before["waiting_since"])})
        for due, before in match.early_plays
    )
    return match._replace(early_plays=early, waiting_since=moved(match.waiting_since))
