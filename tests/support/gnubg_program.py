"""Debian's `gnubg`, which reads our .mat files and gives its opinion of the cube."""

import os
import re
import shutil
import subprocess
from tempfile import TemporaryDirectory

from board_arcade.backgammon.state import BAR

PROGRAM = shutil.which("gnubg", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")
QUIET = ("set player 0 human", "set player 1 human", "set display off", "set confirm new off")
CHOICES = ("No (?:re)?double", "(?:Red|D)ouble, take", "(?:Red|D)ouble, pass")


def run(*commands):
    with TemporaryDirectory() as home:
        return subprocess.run(
            [PROGRAM, "--tty", "--quiet", "--no-rc"],
            input="\n".join([*QUIET, *commands, ""]),
            env={"HOME": home, "LC_ALL": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=True,
        ).stdout


def imported(path):
    """The score at which it leaves a match that it has read, and all that it said."""
    said = run(f'import mat "{path}"', "show score")
    *_, line = re.findall(r"The score \(after \d+ games?\) is: (.*) \(match to", said)
    return tuple(int(each) for each in re.findall(r" (\d+)(?:,|$)", line)), said


def cube_equities(states):
    """For each state, the seat on turn's equity if it rolls, is taken and is passed, at 2 plies."""
    said = run(*(command for state in states for command in _ask_about(state)))
    answers = said.split("Cubeful equities:")[1:]
    assert len(answers) == len(states), said[-2000:]
    return [
        [float(re.search(rf"{choice} +([-+][\d.]+)", answer)[1]) for choice in CHOICES]
        for answer in answers
    ]


def _ask_about(state):
    stakes, mine, theirs = state.stakes, state.mine, state.theirs
    points = [mine[point] - theirs[BAR - point] for point in range(1, BAR)]
    return (
        f"new match {stakes.length}",
        f"set score {stakes.points[1 - state.turn]} {stakes.points[state.turn]}",
        "set turn 1",
        f"set board simple {' '.join(map(str, [mine[BAR], *points, theirs[BAR]]))}",
        *([f"set cube value {stakes.cube}", "set cube owner 1"] if stakes.cube > 1 else []),
        "hint",
    )
