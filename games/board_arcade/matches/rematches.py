"""Who has agreed to a rematch."""

from board_arcade.players.identity import Players

from .clocks import present
from .state import BOT, Match, Person


def awaited(match: Match) -> list[Person]:
    """Those who are still there, and have not answered."""
    answered = {*match.accepted, *match.declined}
    return [person for person in present(match) if person.number not in answered]


def is_agreed(match: Match) -> bool:
    """Whether the rematch starts by itself. It does not for someone whom all have turned down."""
    is_alone = len({match.people[number].player for number in match.accepted}) == 1
    is_unanimous = all(person.number in match.accepted for person in present(match))
    return is_unanimous and not (is_alone and match.declined)


def kept_seat(match: Match, players: Players) -> int | None:
    """This visitor's seat in the game before, if a bot has it because they did not answer."""
    if match.ending or match.people_of(players) or not match.removed.isdisjoint(players):
        return None
    kept = (seat for seat, player in enumerate(match.kept_for) if player in players)
    return next(
        (seat for seat in kept if match.seats[seat] == BOT and seat not in match.placed), None
    )


def proposer(match: Match) -> Person | None:
    """Whoever accepted first. If they have gone, the next takes their part."""
    people = (match.people[number] for number in match.accepted)
    return next((person for person in people if not person.is_away), None)


def goes_along(match: Match, players: Players) -> bool:
    """Whether this visitor's page moves on to the rematch once it starts."""
    return match.header.solo or any(p.number in match.accepted for p in match.people_of(players))
