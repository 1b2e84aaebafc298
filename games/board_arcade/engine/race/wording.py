"""The sentences that a race supplies, in the active language."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple

from django.utils.translation import gettext, gettext_lazy

from .rules import Move, Play, State

FINISHES = (
    gettext_lazy("%(name)s took first place."),
    gettext_lazy("%(name)s took second place."),
    gettext_lazy("%(name)s took third place."),
    gettext_lazy("%(name)s took fourth place."),
    gettext_lazy("%(name)s took fifth place."),
)


class Bond(NamedTuple):
    """One seat's pieces that hold a square together. `kind` is "pair" or "wall"."""

    kind: str
    pieces: tuple[int, ...]


class Wording(ABC, Generic[State]):
    @abstractmethod
    def narrate(self, play: Play, names: Sequence[str]) -> str:
        """A line for the log. A name may be "You", so keep to the past tense.

        Once a roll's move is made, the two come as one play.
        """

    @abstractmethod
    def position(self, seat: int, steps: Sequence[int]) -> str:
        """Where a seat's pieces stand."""

    def score(self, seat: int, steps: Sequence[int]) -> str:
        """A few characters beside the player's name that show how far they are."""
        return self.position(seat, steps)

    def bonds(self, seat: int, steps: Sequence[int]) -> list[Bond]:
        return []

    def how_to(self) -> str:
        """Two short sentences for someone who has never played. Empty for no how-to."""
        return ""

    def prompt(self, state: State) -> str:
        """What the player on turn is asked to do."""
        if state.moves:
            return gettext("Your turn. Choose a piece.")
        return gettext("Your turn. Roll the dice.")

    def offer(self, state: State, move: Move) -> str:
        """The label of the button that plays `move`."""
        return gettext("%(origin)d to %(target)d") % {"origin": move.origin, "target": move.target}


class DetailedWording(Wording[State]):
    """A wording that also says what the board shows around a move.

    It is kept apart from `Wording`, where a new name could clash with one in a host's race.
    """

    @abstractmethod
    def as_seen(self, state: State, move: Move) -> tuple[str, str]:
        """The piece, and what it does in terms of what is drawn.

        `offer` must begin with the first, so that voice control finds a button by what it shows.
        """

    @abstractmethod
    def narrate_between(self, before: State, play: Play, after: State, names: Sequence[str]) -> str:
        """`narrate`, with what only the positions on either side of the play can tell."""
