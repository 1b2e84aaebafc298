"""The score of a room's games so far. Wins belong to people, whichever seat they have."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from . import placing
from .state import BOT, PLAYED_OUT, Match, Person, Series


def begun(match: Match, data: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a rematch that its `series` entry sets."""
    people, bots = dict(match.people), {}
    absent = Counter({player: int(wins) for player, wins in data.get("absent", {}).items()})
    seats = zip(match.seats, map(int, data["wins"]), data["kept_for"], strict=True)
    for seat, (holder, wins, kept_for) in enumerate(seats):
        if holder != BOT:
            people[holder] = people[holder]._replace(wins=wins)
        elif kept_for:
            absent[kept_for] += wins
        else:
            bots[seat] = wins
    earlier_games = Series(int(data["games"]), bots, dict(absent))
    return {"people": people, "earlier_games": earlier_games, "kept_for": tuple(data["kept_for"])}


def with_newcomer(match: Match, person: Person) -> dict[str, Any]:
    absent = dict(match.earlier_games.absent_wins)
    return {
        "people": {
            **match.people,
            person.number: person._replace(wins=absent.pop(person.player, 0)),
        },
        "earlier_games": match.earlier_games._replace(absent_wins=absent),
    }


def without(match: Match, leaver: Person) -> Series:
    absent = Counter(match.earlier_games.absent_wins) + Counter({leaver.player: leaver.wins})
    return match.earlier_games._replace(absent_wins=dict(absent))


def games(match: Match) -> int:
    """How many games the series has had, counting this one once it has been played out."""
    return match.earlier_games.games + (match.ending in PLAYED_OUT)


def wins_of(match: Match, person: Person) -> int:
    return person.wins + (match.seat_of(person) in placing.winners(match))


def wins_in(match: Match, seat: int) -> int:
    """The wins of whoever has the seat, be that a person or a bot."""
    if person := match.person_in(seat):
        return wins_of(match, person)
    return match.earlier_games.bots_wins.get(seat, 0) + (seat in placing.winners(match))


def carried_over(match: Match, coming: Collection[int]) -> dict[str, Any]:
    """The `series` entry of this match's rematch, at which the people `coming` have seats.

    Someone who did not answer may only have had a locked phone, so a room keeps their seat.
    """
    wins, kept_for = [0] * match.setup.seats, [""] * match.setup.seats
    absent = Counter(match.earlier_games.absent_wins)
    for person in match.people.values():
        if person.number not in coming:
            absent[person.player] += wins_of(match, person)
    for seat in range(match.setup.seats):
        holder = match.person_in(seat)
        if holder is None or holder.number in coming:
            wins[seat] = wins_in(match, seat)
        elif not (holder.has_left or holder.number in match.declined or match.header.is_public):
            kept_for[seat] = holder.player
    return {"games": games(match), "wins": wins, "kept_for": kept_for, "absent": dict(+absent)}
