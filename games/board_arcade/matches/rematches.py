"""Who has agreed to a rematch, and the score of the series so far."""

from board_arcade.players.identity import Players

from . import placing
from .state import PLAYED_OUT, Match, Person, Series


def awaited(match: Match) -> list[Person]:
    """The players who are still there, and have not answered."""
    answered = {*match.accepted, *match.declined}
    return [p for p in match.seated() if not (p.is_away or p.has_left or p.number in answered)]


def proposer(match: Match) -> Person | None:
    """Whoever accepted first. If they have gone, the next takes their part."""
    people = (match.people[number] for number in match.accepted)
    return next((person for person in people if not person.is_away), None)


def goes_along(match: Match, players: Players) -> bool:
    """Whether this visitor's page moves on to the rematch once it starts."""
    return match.header.solo or any(p.number in match.accepted for p in match.people_of(players))


def series_of(match: Match) -> Series:
    """With this match, once it has been played out. Wins leave with the player who had them."""
    games, earlier = match.earlier_games
    wins = [0 if seat in match.departures else count for seat, count in enumerate(earlier)]
    wins = wins or [0] * match.setup.seats
    if match.ending not in PLAYED_OUT:
        return Series(games, tuple(wins))
    victors = placing.victors(match)
    return Series(games + 1, tuple(count + (seat in victors) for seat, count in enumerate(wins)))
