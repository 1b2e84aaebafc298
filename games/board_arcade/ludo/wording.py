"""The sentences of Ludo and Parchís."""

from collections.abc import Sequence

from django.utils.translation import gettext as _, gettext_lazy

from board_arcade.engine.contract.game import Side
from board_arcade.engine.race.rules import CAPTURED, WALK, Event, Move, Play, Ruling
from board_arcade.engine.race.wording import Bond, Wording

from . import parchis, rules as ludo
from .rules import Cross, LudoRules
from .track import RETIRED, YARD, printed_number

RULINGS = {
    ludo.NEEDS_ENTRY: gettext_lazy("It takes a %(amount)d to leave the yard."),
    ludo.OVERSHOOT: gettext_lazy("No move: home needs an exact roll."),
    ludo.BLOCKED: gettext_lazy("No move: the way is blocked."),
    ludo.THIRD_SIX: gettext_lazy("A third 6 in a row ends the turn."),
    ludo.ROLL_AGAIN: gettext_lazy("Another roll follows."),
    ludo.TRY_AGAIN: gettext_lazy("Try %(amount)d of 3 follows."),
    ludo.HELPS_PARTNER: gettext_lazy("Finished! The partner's pieces are next."),
    parchis.MUST_ENTER: gettext_lazy("A 5 has to bring a piece out."),
    parchis.MUST_OPEN: gettext_lazy("A 6 has to open the blockade."),
    parchis.SEVEN: gettext_lazy("With an empty yard it counts as 7."),
    parchis.COUNT: gettext_lazy("That earns a count of %(amount)d."),
    parchis.COUNT_LOST: gettext_lazy("No piece can move %(amount)d, so the count is lost."),
}


class LudoWording(Wording[Cross]):
    def __init__(self, rules: LudoRules, sides: Sequence[Side], arms: Sequence[int]) -> None:
        self.rules = rules
        self.sides = sides
        self.routes = [rules.track.route(arm) for arm in arms]

    def ring_place(self, seat: int, step: int) -> int:
        """The number of a square on the ring. Ludo prints none, so a seat's start counts as 1."""
        return step + 1

    def place(self, seat: int, step: int) -> str:
        track = self.rules.track
        if step == RETIRED:
            return _("off the board")
        if step == YARD:
            return _("yard")
        if step == track.home:
            return _("home")
        if step >= track.lane_start:
            return _("lane %(number)d") % {"number": step - track.lane_start + 1}
        return str(self.ring_place(seat, step))

    def position(self, seat: int, steps: Sequence[int]) -> str:
        places = {step: self.place(seat, step) for step in set(steps)}
        words = ", ".join([places[step] for step in steps])
        for bond in self.bonds(seat, steps):
            words += "; " + self.bond_name() % {"place": places[steps[bond.pieces[0]]]}
        return words

    def bonds(self, seat: int, steps: Sequence[int]) -> list[Bond]:
        return [
            Bond(self.bond_kind(), tuple(n for n, other in enumerate(steps) if other == step))
            for step in set(steps)
            if step >= 0 and steps.count(step) > 1 and self.can_be_held(seat, step)
        ]

    def can_be_held(self, seat: int, step: int) -> bool:
        """Whether a pair on this step keeps rivals off: not in a lane, nor on a safe square."""
        return step < self.rules.track.lane_start and self.routes[seat][step] not in self.rules.safe

    def bond_kind(self) -> str:
        return "wall" if self.rules.walls else "pair"

    def bond_name(self) -> str:
        return _("wall on %(place)s") if self.rules.walls else _("pair on %(place)s")

    def how_to(self) -> str:
        extras = (
            self.rules.three_tries and _("With none out, you get three tries."),
            self.rules.head_start and _("One piece is out already."),
            self.rules.play_on and _("The rest play on for places."),
        )
        words = self.basics() % {"goal": self.rules.goal}
        return " ".join([words, *(extra for extra in extras if extra)])

    def basics(self) -> str:
        if 1 in self.rules.entry_faces:
            return _(
                "A 1 or a 6 brings a piece out. Land on rivals to send them back. "
                "Get %(goal)d home to win."
            )
        return _(
            "A 6 brings a piece out. Land on rivals to send them back. Get %(goal)d home to win."
        )

    def score(self, seat: int, steps: Sequence[int]) -> str:
        return f"{steps.count(self.rules.home)}/{self.rules.goal}"

    def narrate(self, play: Play, names: Sequence[str]) -> str:
        seat, face, events = play
        name, parts = names[seat], []
        if face and events and events[0].kind in (WALK, ludo.ENTER):
            parts.append(self.sentence(events[0], name, seat, face))
            events = events[1:]
        elif face:
            parts.append(_("%(name)s rolled %(face)d.") % {"name": name, "face": face})
        return " ".join(parts + [self.sentence(event, name, seat) for event in events])

    def sentence(self, event: Event, name: str, actor: int, face: int | None = None) -> str:
        if event.kind == ludo.NEEDS_ENTRY and 1 in self.rules.entry_faces:
            return _("It takes a 1 or a 6 to leave the yard.")
        if isinstance(event, Ruling):
            return RULINGS[event.kind] % {"amount": event.amount}
        facts = {"name": name, "number": event.piece + 1, "colour": self.sides[event.seat].name}
        if event.kind == CAPTURED:
            return _("That captured a piece of %(colour)s.") % facts
        if event.kind == parchis.SENT_BACK:
            return _("Piece %(number)d, the last one moved, went back to the yard.") % facts
        if event.kind == ludo.RETIRE:
            return _("Piece %(number)d left the board.") % facts

        own = event.seat == actor
        piece = _("piece %(number)d") if own else _("piece %(number)d of %(colour)s")
        facts["piece"] = piece % facts
        facts["face"] = face
        if event.kind != WALK:
            if face:
                return _("%(name)s rolled %(face)d and brought %(piece)s out.") % facts
            return _("%(name)s brought %(piece)s out.") % facts
        if event.target == self.rules.home:
            if face:
                return _("%(name)s rolled %(face)d and brought %(piece)s home.") % facts
            return _("%(name)s brought %(piece)s home.") % facts
        facts["origin"] = self.place(event.seat, event.origin)
        facts["target"] = self.place(event.seat, event.target)
        if face:
            line = _("%(name)s rolled %(face)d and moved %(piece)s from %(origin)s to %(target)s.")
            return line % facts
        return _("%(name)s moved %(piece)s from %(origin)s to %(target)s.") % facts

    def prompt(self, state: Cross) -> str:
        if state.bonus == parchis.CAPTURE_COUNT:
            return _("Your capture earns 20 squares. Choose the piece that moves them.")
        if state.bonus:
            return _("Reaching home earns 10 squares. Choose the piece that moves them.")
        if state.moves and state.moves[0].seat != state.turn:
            return _("Your turn. Choose one of your partner's pieces.")
        if not state.moves and (state.sixes or state.last_moved or state.tries):
            return _("Your turn. Roll again.")
        return super().prompt(state)

    def offer(self, state: Cross, move: Move) -> str:
        label = _("Piece %(number)d: %(origin)s to %(target)s") % {
            "number": move.piece + 1,
            "origin": self.place(move.seat, move.origin),
            "target": self.place(move.seat, move.target),
        }
        for seat, _piece in self.rules.victims(state.occupants, move):
            label = _("%(move)s, captures %(colour)s") % {
                "move": label,
                "colour": self.sides[seat].name,
            }
        return label


class ParchisWording(LudoWording):
    def ring_place(self, seat: int, step: int) -> int:
        return printed_number(self.routes[seat][step])

    def can_be_held(self, seat: int, step: int) -> bool:
        return step < self.rules.home

    def bond_kind(self) -> str:
        return "wall"

    def bond_name(self) -> str:
        return _("blockade on %(place)s")

    def basics(self) -> str:
        return _("A 5 brings a piece out. Two together block the way. Get %(goal)d home to win.")
