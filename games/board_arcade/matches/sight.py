"""What each visitor may see of a match whose rules keep secrets."""

from typing import Any, NamedTuple

from board_arcade.engine.contract.hiding import Deal, seen_play, seen_state
from board_arcade.players.identity import Players

from .state import Hands, Match, RecentPlay


class Sight(NamedTuple):
    """Through whose eyes a visitor looks. The default is a spectator's."""

    seat: int | None = None
    since: int = 0
    """They know of the first so many actions only what a spectator does."""


SPECTATOR = Sight()


def sight_of(match: Match, players: Players) -> Sight:
    if not match.setup.hides or not (seats := match.seats_of(players)):
        return SPECTATOR
    hands = match.hands
    if len(seats) == 1:
        return Sight(seats[0], hands.taken_at.get(seats[0], 0))
    return Sight(hands.uncovered if hands.uncovered in seats else None, hands.turned_at)


def is_covered(match: Match, players: Players) -> bool:
    """Whether the seat on turn is this visitor's, on a shared device that has yet to be passed."""
    turn = match.position.turn
    is_own = match.setup.hides and turn in match.seats_of(players)
    return is_own and sight_of(match, players).seat != turn


def position_for(match: Match, players: Players) -> Any:
    return seen_state(match.setup.turns, match.position, sight_of(match, players).seat)


def seen(match: Match, sight: Sight, plays: int) -> Match:
    """The match for a presenter to draw and word, with no more than its last few `plays`.

    Ask the rules nothing about it, since its position may be only a view.
    """
    if not match.setup.hides:
        return match
    rules, recent, roll = match.setup.turns, [], None
    kept = match.recent[-plays:] if plays else ()
    for number, (played, by_stand_in, pause) in enumerate(kept, match.actions - len(kept) + 1):
        seat = sight.seat if number > sight.since else None
        recent.append(RecentPlay(seen_play(rules, played, seat), by_stand_in, pause))
        if played is match.last_roll:
            roll = recent[-1].played
    if roll is None and match.last_roll:
        roll = seen_play(rules, match.last_roll, sight.seat)
    return match._replace(
        position=seen_state(rules, match.position, sight.seat),
        recent=tuple(recent),
        last_roll=roll if roll and roll.faces else None,
    )


def would_show_second_hand(match: Match, player: str, seat: int) -> bool:
    earlier = {held for holder, held in match.hands.held if holder == player}
    return bool(earlier) and seat not in earlier


def hands_after(before: Match, match: Match) -> Hands:
    """Follows one entry, which has turned `before` into `match`."""
    hands = match.hands
    if match.actions and (not before.actions or match.revision == match.version):
        held = {(person.player, match.seats.index(person.number)) for person in match.seated()}
        changed = (n for n, holder in enumerate(match.seats) if holder != before.seats[n])
        taken_at = {**hands.taken_at, **dict.fromkeys(changed, match.actions)}
        hands = hands._replace(held=hands.held | held, taken_at=taken_at)
    if hands.uncovered is not None and _is_covered_again(before, match):
        hands = hands._replace(uncovered=None)
    if hands.uncovered != before.hands.uncovered:
        hands = hands._replace(turned_at=match.actions, turned_in=match.version)
    return hands


def _is_covered_again(before: Match, match: Match) -> bool:
    if match.ending:
        return True
    seat, last = match.position.turn, match.last_play
    was_dealt = match.actions > before.actions and last and isinstance(last.action, Deal)
    is_same_person = seat == match.hands.uncovered and match.seats[seat] == before.seats[seat]
    return bool(was_dealt) or not is_same_person
