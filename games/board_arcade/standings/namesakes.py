"""Decides which rows of a leaderboard need their mark beside their name."""

from collections import Counter
from collections.abc import Iterable

from board_arcade.players.names import likeness
from board_arcade.storage.scoring.models import Competitor


def marks_needed(competitors: Iterable[Competitor]) -> dict[int, str]:
    """By competitor's id, for those who could be taken for someone else."""
    marks, looks = {}, {}
    for each in competitors:
        marks[each.pk], looks[each.pk] = each.mark, likeness(each.name)
    uses = Counter(looks.values())
    # A name that seems to have a mark in it is followed by its real one.
    imitations = ["#", *map(likeness, marks.values())]
    return {
        pk: marks[pk]
        for pk, look in looks.items()
        if not look or uses[look] > 1 or any(each in look for each in imitations)
    }
