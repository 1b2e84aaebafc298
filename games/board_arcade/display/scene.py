"""The dice and the log, and each play with what it does to the board.

In a game with secrets, these functions must be given the match as its viewer has `seen` it.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from board_arcade.engine.contract.hiding import Deal
from board_arcade.engine.contract.presenter import TwoSidedPresenter, Words
from board_arcade.engine.contract.rules import Played, Reroll
from board_arcade.engine.sharing import give_way
from board_arcade.matches.sight import seen, sight_of
from board_arcade.matches.state import Match, Stage
from board_arcade.players.identity import Players

from .drawing import Board, board_of, changes_between, motions_of, shown_motions
from .naming import is_onlooker, spoken_names

LOG_LINES = 4


def counting_seat(match: Match, players: Players) -> int:
    """The seat whose numbers a visitor's board shows. On a shared device they follow the turn."""
    own, turn = match.seats_of(players), match.position.turn
    if match.stage is not Stage.OVER and turn in own:
        return int(turn)
    return own[0] if own else 0


def latest_lines(match: Match, names: list[str], reader: int = 0) -> list[dict[str, Any]]:
    lines: list[dict[str, Any]] = []
    back = 1
    while back <= len(match.recent) and len(lines) < LOG_LINES:
        text, joins = _sentence(match, back, names, reader)
        seat = match.recent[-back].played.seat
        lines.insert(0, {"number": match.actions + 1 - back, "seat": seat, "text": text})
        back += 2 if joins else 1
    return lines


def whole_scene(match: Match, names: list[str]) -> dict[str, Any]:
    last, roll = match.last_play, match.last_roll
    return {
        **board_of(match.setup, match.position)._asdict(),
        "die": _die(roll, names) if roll else None,
        "rolled": last is not None and last is roll,
        "motions": motions_of(match.setup, last) if last else [],
        "log": latest_lines(match, names),
    }


def all_lines(states: Sequence[Match], players: Players) -> list[dict[str, Any]]:
    """Every line of the log as a visitor may read it, from a match's history."""
    last = states[-1]
    onlooker, reader = is_onlooker(last, players), counting_seat(last, players)
    sight = sight_of(last, players)
    lines: list[dict[str, Any]] = []
    names, revision = [], 0
    for before, match in pairwise(states):
        if match.actions == before.actions:
            continue
        give_way()
        if match.revision != revision:
            names, revision = spoken_names(match, onlooker), match.revision
        text, joins = _sentence(seen(match, sight, 2), 1, names, reader)
        line = {"number": match.actions, "seat": match.recent[-1].played.seat, "text": str(text)}
        lines[len(lines) - joins :] = [line]
    return lines


def latest_plays(
    match: Match, count: int, names: list[str], board: Board | None
) -> tuple[list[dict[str, Any]], Board | None]:
    """The last `count` plays. It takes the board before them and gives the one after, if drawn."""
    setup, presenter, plays = match.setup, match.setup.presenter, []
    for back in range(count, 0, -1):
        played, _by_stand_in, pause = match.recent[-back]
        text, joins = _sentence(match, back, names)
        play: dict[str, Any] = {"seat": played.seat, "text": text}
        if joins:
            play["joins"] = True
        if pause:
            play["pause"] = pause
        if setup.deals and isinstance(played.action, Deal):
            play["deals"] = True
        if played.faces:
            play["die"] = _die(played, names)
        if (changes := presenter._changes(played)) is None:
            before = board or board_of(setup, played.before)
            changes = changes_between(before, board := board_of(setup, played.after))
            motions = shown_motions(setup, presenter.motions(played), before.spots, board.spots)
        else:
            board, motions = None, motions_of(setup, played)
        if motions:
            play["motions"] = motions
        play.update(changes)
        plays.append(play)
    return plays, board


def reworded(
    match: Match, plays: list[dict[str, Any]], names: list[str], reader: int
) -> list[dict[str, Any]]:
    """`latest_plays` in the numbers that seat `reader` sees."""
    return [
        {**play, "text": _sentence(match, len(plays) - index, names, reader)[0]}
        for index, play in enumerate(plays)
    ]


def _die(roll: Played, names: list[str]) -> dict[str, Any]:
    (seat, face), *others = roll.dice()
    die: dict[str, Any] = {"seat": seat, "face": face, "name": names[seat]}
    if others:
        die["more"] = [{"seat": seat, "face": face} for seat, face in others]
        if any(other != seat for other, _face in others):
            die["name"] = ""
    if isinstance(roll.action, Reroll) and roll.action.kept:
        die["kept"] = roll.action.kept
    return die


def was_thrown_for(earlier: Played, move: Played) -> bool:
    """Whether the play before a move threw the mover's dice, and not a rival's that went unused."""
    if not earlier.faces:
        return False
    return earlier.seat == move.seat or move.seat in earlier.action.seats


def _sentence(match: Match, back: int, names: list[str], reader: int = 0) -> tuple[Words, bool]:
    """The log's line for the play `back` from the end, and whether it takes in the roll before."""
    presenter, (played, by_stand_in, _pause) = match.setup.presenter, match.recent[-back]
    joins = False
    if presenter.joins_roll_and_move and not played.faces and back < len(match.recent):
        roll, rolled_by_stand_in, _pause = match.recent[-back - 1]
        if joins := was_thrown_for(roll, played) and rolled_by_stand_in == by_stand_in:
            played = played._replace(faces=roll.faces, events=(*roll.events, *played.events))
    if by_stand_in:
        names = [*names]
        names[played.seat] = _("%(name)s's bot") % {"name": names[played.seat]}
    if isinstance(presenter, TwoSidedPresenter):
        return presenter.narrate_for(played, names, reader), joins
    return presenter.narrate(played, names), joins
