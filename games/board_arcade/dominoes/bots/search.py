"""Tries each move on many guesses at the hidden tiles, and plays each guess out quickly."""

from random import Random

from board_arcade.engine.sharing import give_way

from ..rules import DominoRules
from ..state import Play, Table
from .memory import BIT, BY_WEIGHT, SUITS, Guesser

HANDS_PLAYED_OUT = 2400
PIPS = list(map(sum, BY_WEIGHT))
# In a match for points, this many pips weigh as much as winning the hand.
PIPS_FOR_A_WIN = 15


def best_play(rules: DominoRules, view: Table, plays: list[Play], chance: Random) -> Play:
    # Where both ends have one number, a tile does the same on either.
    outcomes = {(play.tile, _ends_after(view, play)): play for play in reversed(plays)}
    if len(outcomes) == 1:
        return plays[0]
    guesser, worth = Guesser(view, chance), dict.fromkeys(outcomes, 0.0)
    seat, sides = view.turn, rules.teams()
    for _ in range(HANDS_PLAYED_OUT // max(len(outcomes), 3)):
        give_way()
        dealt, stock = guesser.guess()
        for tile, ends in outcomes:
            hands = dealt.copy()
            hands[seat] ^= BIT[tile]
            if hands[seat]:
                _play_out(hands, stock.copy(), *ends, seat)
            worth[tile, ends] += _worth(hands, sides, seat, bool(rules.goal))
    return outcomes[max(worth, key=worth.__getitem__)]


def _ends_after(view: Table, play: Play) -> tuple[int, int]:
    left, right = view.ends
    covered, kept = (left, right) if play.end == "left" else (right, left)
    opened = sum(play.tile) - covered
    return min(opened, kept), max(opened, kept)


def _play_out(hands: list[int], stock: list[int], one: int, other: int, own: int) -> None:
    """Goes on after the seat `own` to the end of the hand. The others play their heaviest tile."""
    seats, seat, passes = len(hands), own, 0
    while passes < seats:
        seat = (seat + 1) % seats
        hand, fitting = hands[seat], SUITS[one] | SUITS[other]
        while stock and not hand & fitting:
            hand |= stock.pop()
        if not (playable := hand & fitting):
            hands[seat], passes = hand, passes + 1
            continue
        if seat == own:
            index, one, other = _handiest(hand, one, other)
        elif SUITS[one] >> (index := playable.bit_length() - 1) & 1:
            one = PIPS[index] - one
        else:
            other = PIPS[index] - other
        hands[seat], passes = hand ^ 1 << index, 0
        if not hands[seat]:
            return


def _handiest(hand: int, one: int, other: int) -> tuple[int, int, int]:
    """The tile that leaves the hand most to follow with, doubles first, and the ends after it."""
    best, most = (0, one, other), -1
    for covered, kept in ((one, other), (other, one)):
        playable = hand & SUITS[covered]
        while playable:
            playable ^= (bit := 1 << (index := playable.bit_length() - 1))
            opened = PIPS[index] - covered
            following = (hand ^ bit) & (SUITS[opened] | SUITS[kept])
            if (appeal := following.bit_count() + 2 * (opened == covered)) > most:
                best, most = (index, opened, kept), appeal
    return best


def _worth(
    hands: list[int], sides: tuple[tuple[int, ...], ...], seat: int, by_points: bool
) -> float:
    """What a finished hand is worth to `seat`, from -1 for a loss to 1 for a win."""
    if 0 in hands and not by_points:
        return 1 if any(seat in side and hands.index(0) in side for side in sides) else -1
    held = [sum(_pips(hands[each]) for each in side) for side in sides]
    ranks = [x if all(hands[n] for n in side) else -1 for x, side in zip(held, sides, strict=True)]
    if ranks.count(min(ranks)) > 1:
        return 0
    winner = ranks.index(min(ranks))
    size = 1 + by_points * (sum(held) - held[winner]) / PIPS_FOR_A_WIN
    return size if seat in sides[winner] else -size


def _pips(hand: int) -> int:
    total = 0
    while hand:
        total += PIPS[index := hand.bit_length() - 1]
        hand ^= 1 << index
    return total
