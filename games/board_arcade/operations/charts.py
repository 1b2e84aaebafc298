"""The geometry of a bar chart of plays a day, in percentages, so that it fits any width."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from .daily_counts import Plays


def bar_chart(days: Sequence[date], plays: Mapping[date, Plays]) -> dict[str, Any]:
    top = max([1, *(each.started for each in plays.values())])
    step = 100 / len(days)
    bars = []
    for index, day in enumerate(days):
        if day in plays:
            started, finished = plays[day].started, plays[day].finished
            bars.append(
                {
                    "day": day,
                    "x": f"{(index + 0.1) * step:.2f}%",
                    "started": _column(started, top),
                    "finished": _column(finished, top),
                }
            )
    return {"bars": bars, "width": f"{0.8 * step:.2f}%", "top": top}


def _column(count: int, top: int) -> dict[str, Any]:
    height = 100 * count / top
    return {"count": count, "y": f"{100 - height:.2f}%", "height": f"{height:.2f}%"}
