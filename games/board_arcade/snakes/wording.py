from collections.abc import Sequence

from django.utils.translation import gettext as _

from board_arcade.engine.race.rules import Play, Ruling, Travel
from board_arcade.engine.race.wording import Wording

from .rules import CLIMB, GOAL, Race


class SnakesWording(Wording[Race]):
    def narrate(self, play: Play, names: Sequence[str]) -> str:
        facts = {"name": names[play.seat], "face": play.face}
        match play.events[-1]:
            case Ruling(amount=square):
                return _(
                    "%(name)s rolled %(face)d and stayed on %(square)d: "
                    "finishing takes exactly %(needed)d."
                ) % {**facts, "square": square, "needed": GOAL - square}
            case Travel(kind=kind, origin=origin, target=target):
                if len(play.events) == 1:
                    line = _("%(name)s rolled %(face)d and moved from %(origin)d to %(target)d.")
                elif kind == CLIMB:
                    line = _(
                        "%(name)s rolled %(face)d and climbed a ladder "
                        "from %(origin)d to %(target)d."
                    )
                else:
                    line = _(
                        "%(name)s rolled %(face)d and slid down a snake "
                        "from %(origin)d to %(target)d."
                    )
                return line % {**facts, "origin": origin, "target": target}

    def how_to(self) -> str:
        return _("Roll to move. Ladders take you up and snakes down. Land exactly on 100 to win.")

    def position(self, seat: int, steps: Sequence[int]) -> str:
        return str(steps[0])
