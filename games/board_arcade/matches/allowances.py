"""How much each player may add to a table's log, which every load replays in full.

A change is an entry other than a roll, a move or a reaction in play.
docs/operators/limits.md explains the numbers.
"""

from board_arcade.engine.contract.rules import Refused
from board_arcade.players.identity import Players

from .state import Match, Person, Stage, Usage

CHANGES_PER_PLAYER = 200
# Anyone can come back as a new guest. So a table with this many changes allows each player only
# enough to join and play,
BUSY_AT = 2000
CHANGES_PER_PLAYER_WHEN_BUSY = 15
# then keeps what is left for its opener,
OPENER_ONLY_AT = 6000
# and at last takes only what is needed to start and finish the match.
FULL_AT = 7000

# A long match on a poor connection has many honest absences.
CHANGES_WITH_ABSENCES = 1000

REACTIONS_PER_PLAYER = 2000
REACTIONS_PER_TABLE = 8000


def _changes(match: Match) -> int:
    return match.version - match.actions - _reactions(match)


def _reactions(match: Match) -> int:
    return sum(usage.reactions for usage in match.usage.values())


def _usages(match: Match, players: Players) -> list[Usage]:
    return [match.usage_of(player) for player in players]


def is_busy(match: Match) -> bool:
    return _changes(match) >= BUSY_AT


def is_full(match: Match) -> bool:
    return _changes(match) >= FULL_AT


def _allowance(match: Match) -> int:
    return CHANGES_PER_PLAYER_WHEN_BUSY if is_busy(match) else CHANGES_PER_PLAYER


def require_change(match: Match, players: Players) -> None:
    is_opener = match.is_opener(players)
    if _changes(match) >= (FULL_AT if is_opener else OPENER_ONLY_AT):
        raise Refused("too_many_changes")
    if not is_opener and sum(each.changes for each in _usages(match, players)) >= _allowance(match):
        raise Refused("too_many_own_changes")


def require_reaction(match: Match, players: Players) -> None:
    own = sum(each.reactions for each in _usages(match, players))
    if own >= REACTIONS_PER_PLAYER or _reactions(match) >= REACTIONS_PER_TABLE:
        raise Refused("too_many_reactions")


def may_be_marked_away(match: Match, person: Person) -> bool:
    """Connecting and disconnecting writes entries too, so that must stop somewhere."""
    if is_full(match):
        return False
    is_playing = match.stage is not Stage.LOBBY and match.seat_of(person) is not None
    limit = CHANGES_WITH_ABSENCES if is_playing else _allowance(match)
    return person.number == match.opener or match.usage_of(person.player).changes < limit
