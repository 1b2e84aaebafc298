"""The sentences of Snakes and Ladders."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from board_arcade.engine.race.rules import WALK, Event, Play, Ruling, Travel
from board_arcade.engine.race.wording import Wording

from .layouts import GOAL
from .rules import CLIMB, ROLL_AGAIN, Race, SnakesRules


class SnakesWording(Wording[Race]):
    def __init__(self, rules: SnakesRules) -> None:
        self.rules = rules

    def narrate(self, play: Play, names: Sequence[str]) -> str:
        events = [event for event in play.events if event.kind != ROLL_AGAIN]
        line = _journey(events, {"name": names[play.seat], "face": play.face})
        return line if len(events) == len(play.events) else f"{line} {_('Another roll follows.')}"

    def how_to(self) -> str:
        if self.rules.bounce:
            words = _("Roll to move. Ladders take you up and snakes down. Past 100, you walk back.")
        else:
            words = _(
                "Roll to move. Ladders take you up and snakes down. Land exactly on 100 to win."
            )
        extras = (
            self.rules.six_again and _("A 6 rolls again."),
            self.rules.play_on and _("The rest play on for places."),
        )
        return " ".join([words, *(extra for extra in extras if extra)])

    def position(self, seat: int, steps: Sequence[int]) -> str:
        return str(steps[0])


def _journey(events: list[Event], facts: dict[str, object]) -> str:
    last = events[-1]
    if isinstance(last, Ruling):
        return _(
            "%(name)s rolled %(face)d and stayed on %(square)d: finishing takes exactly %(needed)d."
        ) % {**facts, "square": last.amount, "needed": GOAL - last.amount}
    has_bounced = any(isinstance(event, Travel) and event.origin == GOAL for event in events)
    line = _bounce(last.kind) if has_bounced else _advance(last.kind)
    return line % {**facts, "origin": last.origin, "target": last.target}


def _advance(kind: str) -> str:
    if kind == WALK:
        return _("%(name)s rolled %(face)d and moved from %(origin)d to %(target)d.")
    if kind == CLIMB:
        return _("%(name)s rolled %(face)d and climbed a ladder from %(origin)d to %(target)d.")
    return _("%(name)s rolled %(face)d and slid down a snake from %(origin)d to %(target)d.")


def _bounce(kind: str) -> str:
    if kind == WALK:
        return _("%(name)s rolled %(face)d and bounced back from %(origin)d to %(target)d.")
    if kind == CLIMB:
        return _("%(name)s rolled %(face)d, bounced back to %(origin)d and climbed to %(target)d.")
    return _("%(name)s rolled %(face)d, bounced back to %(origin)d and slid down to %(target)d.")
