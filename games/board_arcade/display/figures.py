"""The match in numbers, for the end screen."""

from typing import NamedTuple

from django.utils.translation import gettext as _, pgettext

from board_arcade.matches import placing
from board_arcade.matches.state import PLAYED_OUT, Match


class Figures(NamedTuple):
    headings: list[str]
    rows: list[list[int | str]]
    """One for each seat."""


def figures_of(match: Match) -> Figures:
    columns: dict[str, list[int]] = {}
    places = placing.places(match)
    # Otherwise the sentence about the result has said it all.
    if len(set(places)) > 2 or (match.ending in PLAYED_OUT and placing.quitters(match)):
        columns[pgettext("in a result", "Place")] = places
    if (result := match.result) and result.scores is not None:
        columns[_("Score")] = list(result.scores)
    for name, heading in match.setup.presenter.statistics.items():
        columns[str(heading)] = [tally.counts.get(name, 0) for tally in match.tallies]
    seats = range(match.setup.seats)
    return Figures(list(columns), [[each[seat] for each in columns.values()] for seat in seats])
