"""Writes a match as a .mat file, which is the text that Backgammon programs exchange."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from board_arcade.engine.contract.rules import Played

from .stakes import Cube
from .state import Hop

COLUMN = 28
# Readers find the scores by the colons, and take a semicolon or a hash for a comment.
SYNTAX = re.compile(r"[\s:;#,]+")


def as_mat(length: int, plays: Sequence[Played], names: Sequence[str]) -> str:
    first, second = (SYNTAX.sub(" ", name).strip() or "?" for name in names)
    lines = [f" {length} point match"]
    for number, game in enumerate(_games(plays), 1):
        scores = game[0].before.stakes.points
        heading = f"{first} : {scores[0]}"
        lines += ["", f" Game {number}", f" {heading:{COLUMN + 3}} {second} : {scores[1]}"]
        lines += _lines(game)
    if not plays or plays[-1].after.stakes.winner is None:
        lines += ["", "; The match was not played to its end."]
    return "\n".join(lines) + "\n"


def _games(plays: Sequence[Played]) -> Iterator[list[Played]]:
    game: list[Played] = []
    for played in plays:
        game.append(played)
        if played.after.last_game:
            yield game
            game = []
    if any(_entries(game)):
        yield game


def _lines(game: list[Played]) -> Iterator[str]:
    """The seats' entries alternate, and seat 0's are on the left."""
    seats, entries = zip(*_entries(game), strict=True)
    cells = [""] * seats[0] + list(entries)
    won, last_line = game[-1].after.last_game, []
    if won:
        points = "1 point" if won.points == 1 else f"{won.points} points"
        ending = "" if game[-1].after.stakes.winner is None else " and the match"
        # A win goes in its seat's column, beside the rival's pass. gnubg misreads a pass alone.
        if won.seat and len(cells) % 2:
            cells.append(f" Wins {points}{ending}")
        else:
            last_line = [f"{'':{6 + COLUMN * won.seat}}Wins {points}{ending}"]
    for number, (left, right) in enumerate(zip_longest(cells[::2], cells[1::2], fillvalue=""), 1):
        yield f"{number:3}) {left:{COLUMN - 1}} {right}"
    yield from last_line


def _entries(game: list[Played]) -> Iterator[tuple[int, str]]:
    for played in game:
        before, seat = played.before, played.seat
        if played.action is Cube.DOUBLE:
            yield seat, f" Doubles => {2 * before.stakes.cube}"
        elif isinstance(played.action, Cube):
            yield seat, " Takes" if played.action is Cube.TAKE else " Drops"
        elif not played.faces:
            hops = [event for event in played.events if isinstance(event, Hop)]
            steps = (f"{hop.origin}/{hop.target}{'*' * hop.hits}" for hop in hops)
            yield seat, " ".join([_throw(before.dice), *steps])
        elif not played.after.dice and not before.opening:
            yield seat, _throw(played.faces)


def _throw(dice: Sequence[int]) -> str:
    return f"{max(dice)}{min(dice)}:"
