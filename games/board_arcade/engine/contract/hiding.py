"""Rules that keep secrets: what each viewer may know, and the deal that hides it."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any

from .rules import Action, Played, Roll, State, TurnRules

Cards = tuple[str, ...]


@dataclass(frozen=True)
class Deal(Roll):
    """The action of shuffling cards or tiles, each written as one word. Like a roll, it is chance.

    In a `Played` it has the cards as they fell, and for a viewer only those of their own hand.
    """

    dice: int = field(default=0, init=False, repr=False)
    seats: tuple[int, ...] = field(default=(), init=False, repr=False)
    cards: Cards = ()
    each: int = 0
    """How many cards each seat gets for its eyes alone, from the top and in the seats' order."""

    def hand_of(self, seat: int | None) -> Cards:
        return () if seat is None else self.cards[seat * self.each : (seat + 1) * self.each]

    def shared_out(self, seats: int) -> tuple[tuple[Cards, ...], Cards]:
        """The hands and the rest. The arcade splits them, so a viewer's part is truly theirs."""
        return tuple(map(self.hand_of, range(seats))), self.cards[seats * self.each :]


class HiddenRules(TurnRules[State, Action]):
    """Until a match is over, only these rules get its state. All other code gets a `view`."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> State:
        """The state with all that `seat` may not know blanked out. None is a spectator."""

    def shows(self, played: Played, seat: int | None) -> bool:
        """Whether `seat` may know which move this was, or what its dice showed."""
        return seat == played.seat

    def deal(
        self, state: State, hands: tuple[Cards, ...], rest: Cards
    ) -> tuple[State, tuple[Any, ...]]:
        """The state and the events after a shuffle. Only a game with a `Deal` needs this."""
        raise NotImplementedError


def is_dealt(rules: TurnRules[Any, Any]) -> bool:
    return isinstance(rules, HiddenRules) and type(rules).deal is not HiddenRules.deal


def seen_state(rules: TurnRules[Any, Any], state: Any, seat: int | None) -> Any:
    return rules.view(state, seat) if isinstance(rules, HiddenRules) else state


def seen_on_turn(rules: TurnRules[Any, Any], state: Any) -> Any:
    """What the seat on turn has to go by, whether a person or a bot plays it."""
    return seen_state(rules, state, state.turn)


def seen_play(rules: TurnRules[Any, Any], played: Played, seat: int | None) -> Played:
    """A play as `seat` knows it. It has no events, since those could tell anything."""
    if not isinstance(rules, HiddenRules):
        return played
    action, faces = played.action, played.faces
    if isinstance(action, Deal):
        action = Deal(action.hand_of(seat), action.each)
    elif not rules.shows(played, seat):
        action, faces = None, ()
    before, after = rules.view(played.before, seat), rules.view(played.after, seat)
    return Played(played.seat, action, faces, (), before, after)
