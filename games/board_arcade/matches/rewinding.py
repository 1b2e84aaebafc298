"""Keeps a table going when the server's clock has been set back."""

from typing import Any

from board_arcade import timing

from .state import Match


def is_from_the_future(match: Match, now: float) -> bool:
    """Whether the latest entry is stamped later than a difference between workers can explain."""
    return match.updated_at > now + timing.CLOCK_STEP


def rewound(match: Match, now: float) -> dict[str, Any]:
    """The fields that hold moments, moved back so that the latest entry was made `now`."""
    step = match.updated_at - now
    people = {
        number: person._replace(
            joined_at=person.joined_at - step,
            away_since=person.away_since and person.away_since - step,
        )
        for number, person in match.people.items()
    }
    return {
        "people": people,
        "usage": {player: each._replace(heard_at=0) for player, each in match.usage.items()},
        "departures": {seat: at - step for seat, at in match.departures.items()},
        "put_off_until": max(0, match.put_off_until - step),
        "waiting_since": now,
        "woke_at": now,
        "reactions": (),
    }
