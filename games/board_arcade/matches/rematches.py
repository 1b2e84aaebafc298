"""Who is offered a rematch, and who has agreed to it."""

from board_arcade.engine.contract.game import THREE_LEVELS
from board_arcade.players.identity import Players

from . import placing
from .clocks import present
from .state import BOT, PLAYED_OUT, Ending, Match, Person, Stage


def is_offered(match: Match, players: Players) -> bool:
    """Whether this visitor's result has a button that proposes a rematch, or plays again."""
    if match.stage is not Stage.OVER or match.sequel or match.accepted:
        return False
    if not match.seats_of(players):
        return False
    if not is_among_friends(match):
        return has_strangers(match, players) and not are_rivals_gone(match, players)
    is_stopped = match.ending is Ending.STOPPED and not match.header.solo
    return not (is_stopped or has_nobody_to_invite(match, players))


def is_among_friends(match: Match) -> bool:
    """Whether it is no arranged table, or one that a rematch by the day opened and that began."""
    is_sequel = match.inviter is not None and bool(match.kept_for and match.seeds)
    return is_sequel or not match.header.arrangement


def invited(match: Match, left_out: Players) -> list[Person]:
    """Those to whom a rematch is sent as an invitation, since they need not be at the table."""
    others = (each for each in match.seated() if not (each.has_left or each.player in left_out))
    return list(others) if match.settings.days else []


def has_nobody_to_invite(match: Match, players: Players, gone: Players = frozenset()) -> bool:
    """Whether a rematch by the day would turn every one of this visitor's rivals into a bot."""
    had_rivals = bool(match.departures) or any(x.player not in players for x in match.seated())
    return bool(match.settings.days) and had_rivals and not invited(match, players | gone)


def has_strangers(match: Match, players: Players) -> bool:
    """Whether this is a public table that was played out, where somebody else kept their seat."""
    has_rival = any(person.player not in players for person in match.seated())
    return match.header.is_public and match.ending in PLAYED_OUT and has_rival


def are_rivals_gone(match: Match, players: Players) -> bool:
    return all(person.player in players for person in present(match))


def next_level(match: Match, players: Players) -> str:
    """The next harder level of bot, for someone who has just beaten these. Otherwise ""."""
    has_won = not {*match.seats_of(players)}.isdisjoint(placing.winners(match))
    levels, level = list(match.header.game.levels), match.settings.level
    if not (match.header.solo and has_won and level in levels) or match.sequel:
        return ""
    if {*levels} <= {*THREE_LEVELS}:
        # Only a game that has names of its own says by their order which is harder.
        levels.sort(key=list(THREE_LEVELS).index)
    return next(iter(levels[levels.index(level) + 1 :]), "")


def awaited(match: Match) -> list[Person]:
    """Those who are still there, and have not answered."""
    answered = {*match.accepted, *match.declined}
    return [person for person in present(match) if person.number not in answered]


def is_agreed(match: Match) -> bool:
    """Whether the rematch starts by itself. It does not for someone whom all have turned down."""
    is_unanimous = all(person.number in match.accepted for person in present(match))
    needs_company = match.header.is_public or match.declined
    return is_unanimous and (has_company(match) or not needs_company)


def has_company(match: Match) -> bool:
    """Whether more than one player has accepted. Strangers have no rematch with bots alone."""
    return len({match.people[number].player for number in match.accepted}) > 1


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
