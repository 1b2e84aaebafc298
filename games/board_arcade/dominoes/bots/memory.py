"""What the others' draws, passes and lead have shown about their tiles, and deals that fit it.

A set of tiles is an integer with a bit for each, and a heavier tile has a higher bit.
"""

from collections.abc import Iterable
from random import Random

from ..state import HAND_SIZE, TILES, Play, Table, Tile, lead_rank

BY_WEIGHT = sorted(TILES, key=lambda tile: (sum(tile), tile))
BIT = {tile: 1 << index for index, tile in enumerate(BY_WEIGHT)}
TRIES = 20


def set_of(tiles: Iterable[Tile]) -> int:
    return sum(BIT[max(tile), min(tile)] for tile in tiles)


SUITS = [set_of(tile for tile in TILES if number in tile) for number in range(7)]


def ruled_out(view: Table) -> list[list[int]]:
    """For each tile that each seat holds, the set of tiles that it cannot be.

    A tile that was drawn later has missed the earlier clues, so each list only gets looser.
    """
    hands = [[0] * HAND_SIZE for _ in view.hands]
    previous = None
    for seat, action, ends in view.deeds:
        if isinstance(action, Play):
            if not ends:
                higher = set_of(x for x in TILES if lead_rank(x) > lead_rank(action.tile))
                hands = [[higher] * HAND_SIZE for _ in hands]
            # Unless it was just drawn, forget the most that could have been known of it.
            fitting = (at for at, known in enumerate(hands[seat]) if not known & BIT[action.tile])
            del hands[seat][-1 if previous == (seat, "draw") else next(fitting)]
        else:
            lacking = SUITS[ends[0]] | SUITS[ends[1]]
            hands[seat] = [known | lacking for known in hands[seat]] + [0] * (action == "draw")
        previous = seat, action
    return hands


class Guesser:
    """Deals the unseen tiles at random, in ways that fit what the seat on turn remembers."""

    def __init__(self, view: Table, chance: Random) -> None:
        self.view, self.chance = view, chance
        self.own = set_of(view.hands[view.turn])
        seen = self.own | set_of(view.line)
        self.unseen = [bit for bit in BIT.values() if not bit & seen]
        places = [
            (seat, known & ~seen)
            for seat, hand in enumerate(ruled_out(view))
            for known in hand
            if seat != view.turn
        ]
        self.places = sorted(places, key=lambda place: -place[1].bit_count())

    def guess(self) -> tuple[list[int], list[int]]:
        """Every seat's hand, and the stock. If no try fits all the clues, the last will do."""
        for _ in range(TRIES):
            hands, stock, fits = self._try()
            if fits:
                break
        return hands, stock

    def _try(self) -> tuple[list[int], list[int], bool]:
        hands, rest, fits = [0] * len(self.view.hands), self.unseen.copy(), True
        hands[self.view.turn] = self.own
        for seat, known in self.places:
            allowed = [bit for bit in rest if not bit & known] if known else rest
            fits = fits and bool(allowed)
            allowed = allowed or rest
            bit = allowed[int(self.chance.random() * len(allowed))]
            hands[seat] |= bit
            rest.remove(bit)
        self.chance.shuffle(rest)
        return hands, rest, fits
