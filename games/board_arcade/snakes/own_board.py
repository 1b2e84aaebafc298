"""The option that gives a listing its own snakes and ladders.

docs/operators/admin.md has the rules.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from random import Random

from django.utils.formats import number_format
from django.utils.translation import gettext as _, gettext_lazy

from board_arcade.engine.contract.game import Options, Setup, TextOption
from board_arcade.engine.contract.rules import BadSetup

from .layouts import (
    GOAL,
    MOST_TURNS,
    STANDARD,
    START,
    Jump,
    Layout,
    mean_turns,
    too_long_a_way,
    traps,
)
from .random_layouts import fair_layout
from .typed_lists import read_jumps

MOST_JUMPS = 30
TEDIOUS_TURNS = 150


class OwnBoard(TextOption):
    examples = ("1-38 4-14 9-31 28-84 80-100 16-6 56-53 64-63 87-24 95-75 98-78",)
    suggest_label = gettext_lazy("Make a random fair board")

    def read(self, text: str) -> str:
        return str(_checked(text, bounce=False))

    def check_new(self, value: str | bool) -> None:
        if not (way := too_long_a_way(layout_of({"jumps": value}))):
            return
        if way.square == START:
            words = _("One player takes %(turns)s turns on average to reach 100.")
        else:
            words = _("From square %(square)d, reaching 100 takes %(turns)s turns on average.")
        sentences = [words % {"square": way.square, "turns": _figure(way.turns)}]
        if way.bounce:
            sentences.append(_("That is with “Bounce back”."))
        words = _("The limit is %(limit)d, so remove some snakes or add ladders that pass them.")
        raise BadSetup(" ".join([*sentences, words % {"limit": MOST_TURNS}]))

    def describe(self, setup: Setup) -> Iterator[str]:
        layout = layout_of(setup.options)
        counts = {"ladders": len(layout.ladders), "snakes": len(layout.snakes)}
        yield _("Ladders: %(ladders)d. Snakes: %(snakes)d.") % counts
        rules = bool(setup.options.get("bounce")), bool(setup.options.get("six_again"))
        own, standard = (mean_turns(each, *rules) for each in (layout, STANDARD))
        words = _("One player takes %(turns)s turns on average to reach 100.")
        yield words % {"turns": _figure(own)}
        if layout != STANDARD:
            yield _("On the standard board it is %(turns)s.") % {"turns": _figure(standard)}
        if own > TEDIOUS_TURNS:
            yield _("That is very long, and few players will finish.")

    def suggest(self, chance: Random) -> str:
        return str(fair_layout(chance))


def layout_of(options: Options) -> Layout:
    """The board that `options` name. Raises `BadSetup` if their rules can lead into a trap."""
    text = str(options.get("jumps", ""))
    return _checked(text, bool(options.get("bounce"))) if text else STANDARD


@lru_cache(maxsize=128)
def _checked(text: str, bounce: bool) -> Layout:
    jumps = read_jumps(text)
    if len(jumps) > MOST_JUMPS:
        raise BadSetup(
            _("There are %(count)d snakes and ladders, and the limit is %(limit)d.")
            % {"count": len(jumps), "limit": MOST_JUMPS}
        )
    if faults := " ".join(_faults(jumps)):
        raise BadSetup(faults)
    layout = Layout.of(jumps)
    if trapped := traps(layout, bounce):
        words = _("A counter could never reach 100 from these squares: %(squares)s.")
        raise BadSetup(words % {"squares": _ranges(trapped)})
    return layout


def _faults(jumps: list[Jump]) -> Iterator[str]:
    starts = Counter(start for start, _end in jumps)
    at_fault = {
        _("Squares run from 1 to 100: %(jumps)s."): [
            jump for jump in jumps if min(jump) < 1 or max(jump) > GOAL
        ],
        _("Nothing can start on 100: %(jumps)s."): [jump for jump in jumps if jump[0] == GOAL],
        _("A snake or ladder cannot end where it starts: %(jumps)s."): [
            (start, end) for start, end in jumps if start == end
        ],
        _("Only one can start on a square: %(jumps)s."): sorted(
            jump for jump in jumps if starts[jump[0]] > 1
        ),
        _("One cannot end where another starts: %(jumps)s."): [
            *dict.fromkeys(
                jump for a in jumps for b in jumps if a != b and a[1] == b[0] for jump in (a, b)
            )
        ],
    }
    for words, found in at_fault.items():
        if found:
            yield words % {"jumps": ", ".join(f"{start}-{end}" for start, end in found)}


def _ranges(squares: Iterable[int]) -> str:
    groups = groupby(enumerate(squares), lambda pair: pair[1] - pair[0])
    runs = [[square for _index, square in group] for _offset, group in groups]
    words = _("%(origin)d to %(target)d")
    return ", ".join(
        words % {"origin": run[0], "target": run[-1]} if run[1:] else str(run[0]) for run in runs
    )


def _figure(turns: float) -> str:
    return number_format(round(turns, 2), 2, force_grouping=True)
