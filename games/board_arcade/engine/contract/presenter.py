"""How a game looks and reads. Places are in the units of the board's SVG view box."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy, pgettext

from .refereeing import awaited
from .rules import Action, Played, State, TurnRules

Words = str | Promise
"""Text, or a lazy translation."""
Point = tuple[float, float]
Key = int | str
"""Tells a piece from the other pieces of its seat."""
NOBODY = -1
"""The seat of a piece that belongs to no player."""

ORDINALS = (
    gettext_lazy("1st"),
    gettext_lazy("2nd"),
    gettext_lazy("3rd"),
    gettext_lazy("4th"),
    gettext_lazy("5th"),
    gettext_lazy("6th"),
)
CHOOSE_A_MOVE = gettext_lazy("Your turn. Choose a move.")


class Piece(NamedTuple):
    seat: int
    key: Key
    x: float
    y: float
    scale: float = 1
    label: str = ""
    picture: str = ""
    """The id of an element in the board's template, which is drawn in place of the side's shape."""
    angle: float = 0
    """By how many degrees that picture is turned clockwise."""


class Text(NamedTuple):
    """Words or a number on the board. No two of a state have the same place."""

    words: Words
    x: float
    y: float
    size: float = 20
    align: str = "middle"
    """Which part of it is at `x`: "start", "middle" or "end"."""
    kind: str = ""
    """Its `data-kind`, for the game's stylesheet."""
    plate: tuple[float, float] | None = None
    """The width and height of a plate behind it."""


class Motion(NamedTuple):
    """One piece's journey, which the browser animates and sounds according to `kind`.

    A piece that was not on the board appears at the path's first point. With no path, it leaves.
    """

    kind: str
    seat: int
    key: Key
    path: Sequence[Point]
    arrives: bool = False
    ring: bool | None = None
    """Whether its piece gets the ring of the last move. None leaves that to the arcade."""


class Mark(NamedTuple):
    """Some of one seat's pieces that belong together, as a "line", a "pair" or a "wall"."""

    kind: str
    seat: int
    keys: Sequence[Key]


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Step(NamedTuple):
    """One thing that a player can do with a tap or a button."""

    label: Words
    action: Any = None
    """The action that this step completes, if it does."""
    keys: Sequence[Key] = ()
    """The pieces that glow, and can be tapped to make it."""
    to: Point | None = None
    """Where its landing is marked."""
    origin: Area | None = None
    """Where a tap counts as one on its pieces."""
    target: Area | None = None
    """Where a tap counts as one on its landing."""
    then: Any = None
    """In a turn of several steps, the state after this one. Only the presenter ever sees it."""
    motions: Sequence[Motion] = ()
    """How the pieces get to `then`."""
    seat: int | None = None
    """Whose pieces they are, if not those of the seat on turn."""
    brief: Words = ""
    """Shorter words for a narrow button. `label` is then its name for screen readers."""
    remark: Words = ""
    """A line under `brief`, which screen readers get as the button's description."""
    board_only: bool = False
    """Whether its button is out of sight, and there only for keyboards and screen readers."""


class Presenter(ABC, Generic[State, Action]):
    template: str = ""
    """Draws the empty board as SVG elements. It gets `art` and `upright`, the angle in degrees
    that turns text back after the board has been turned to face the viewer."""
    overlay: str = ""
    """A template like it for whatever lies in front of the pieces."""

    width: int = 600
    height: int = 600
    piece_radius: float = 17

    statistics: Mapping[str, Words] = {}
    """The heading on the end screen for each name that the rules tally."""

    joins_roll_and_move: bool = False
    """Whether a move and the roll before it share a line of the log. `narrate` then gets the move
    with the roll's faces, and with the events of both."""

    def __init__(self, rules: TurnRules[State, Action]) -> None:
        self.rules = rules

    @abstractmethod
    def narrate(self, played: Played, names: Sequence[str]) -> Words:
        """A line for the log. A name may be "You", so keep to the past tense."""

    @abstractmethod
    def positions(self, state: State) -> Sequence[Words]:
        """For each seat, all that it has, in words."""

    def label(self, state: State, action: Action) -> Words:
        """The text of the button that plays `action`."""
        return self.rules.write(action)

    def scores(self, state: State) -> Sequence[Words]:
        """For each seat, a few characters beside its name."""
        return self.positions(state)

    def prompt(self, state: State) -> Words:
        """What the player on turn is asked to do."""
        if awaited(self.rules.actions(state)) != "roll":
            return str(CHOOSE_A_MOVE)
        if self.rules.dice > 1:
            return pgettext("several dice", "Your turn. Roll the dice.")
        return gettext("Your turn. Roll the dice.")

    def how_to(self) -> Words:
        """Two short sentences for someone who has never played. Empty for no how-to."""
        return ""

    def outcome(self, state: State) -> Words:
        """A sentence about how the match ended, to follow the one that says who won."""
        return ""

    def caption(self, state: State) -> Words:
        """A few words that a game without a board shows in its place."""
        return ""

    def art(self) -> dict[str, Any]:
        """Whatever the templates need."""
        return {}

    def facing(self, seat: int) -> float:
        """The clockwise quarter turns that bring `seat`'s side nearest to the viewer."""
        return 0

    def pieces(self, state: State) -> Iterable[Piece]:
        return ()

    def lettering(self, state: State) -> Iterable[Text]:
        return ()

    def marks(self, state: State) -> Iterable[Mark]:
        return ()

    def illustrations(self) -> Mapping[str, State]:
        """Positions that the guide's template can show, as `{{ illustrations.name }}`."""
        return {}

    def steps(self, state: State) -> Iterable[Step]:
        """The ways to act, other than by rolling. `state` may be the `then` of an earlier step."""
        return [Step(self.label(state, move), move) for move in self.rules.moves(state)]

    def motions(self, played: Played) -> Iterable[Motion]:
        """By default, pieces appear, glide, change owner and leave as the two positions differ."""
        before = {piece[:2]: piece for piece in self.pieces(played.before)}
        after = {piece[:2]: piece for piece in self.pieces(played.after)}
        gone = {(old.key, old.x, old.y): old for name, old in before.items() if name not in after}
        flips = []
        for name, (seat, key, x, y, *_) in after.items():
            if name in before:
                if (before[name].x, before[name].y) != (x, y):
                    yield Motion("glide", seat, key, [(x, y)])
            elif gone.pop((key, x, y), None):
                flips.append(Motion("flip", seat, key, [(x, y)]))
            else:
                yield Motion("appear", seat, key, [(x, y)])
        # They follow the move that caused them.
        yield from flips
        for old in gone.values():
            yield Motion("leave", old.seat, old.key, [])

    def _changes(self, played: Played) -> dict[str, Any] | None:
        """What a play does to the board, as screens are told. None has it found by comparing."""
        return None

    def beats(self, played: Played) -> float:
        """How long the play takes to watch. A bot waits this many `BOT_DELAY`s after it."""
        return max(1, bool(played.faces) + sum(0.4 for _ in self.motions(played)))


class TwoSidedPresenter(Presenter[State, Action]):
    """For a board that each seat numbers from its own side, with dice that are played one by one.

    It is kept apart from `Presenter`, where a new name could clash with one in a host's game.
    """

    @abstractmethod
    def narrate_for(self, played: Played, names: Sequence[str], reader: int) -> Words:
        """`narrate` in the numbers that seat `reader` sees. Spectators see those of seat 0."""

    @abstractmethod
    def spent_dice(self, then: Any) -> Sequence[float]:
        """After a step, how much of each die that was thrown has been used, from 0 to 1."""
