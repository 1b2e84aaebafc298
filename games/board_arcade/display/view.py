"""The state that every screen at a table is sent. It is the same for all players in a language."""

from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from board_arcade.engine.rules import Move, Play, Travel
from board_arcade.matches import deadlines
from board_arcade.matches.entries import LOG_LINES
from board_arcade.matches.reactions import REACTIONS, SECONDS_SHOWN
from board_arcade.matches.state import Ending, Match, Stage
from board_arcade.players.identity import Players
from board_arcade.players.names import isolated

from .naming import seat_name

Update = dict[str, Any]


class Told(NamedTuple):
    """An earlier update in the same language. Most of it still holds after one more play."""

    match: Match
    update: Update


def is_onlooker(match: Match, players: Players) -> bool:
    """Whether `players` watch someone else's solo match, and so must not be called "You"."""
    return match.header.solo and not match.seats_of(players)


def update_for(
    match: Match, now: float, told: Told | None = None, onlooker: bool = False
) -> Update:
    position = match.position
    if told and told.match.revision != match.revision:
        told = None
    names = told.update["names"] if told else spoken_names(match, onlooker)
    running = match.stage in (Stage.SEEDING, Stage.PLAYING)
    awaited = running and not deadlines.plays_itself(match)
    addressed, prompt = _prompt(match, names)
    return {
        "type": "state",
        "version": match.version,
        "revision": match.revision,
        "stage": match.stage,
        "turn": position.turn if running else None,
        "awaits": ("move" if position.moves else "roll") if awaited else None,
        "moves": [_offer(match, move) for move in position.moves] if running else [],
        "status": _status(match, names),
        "prompt": prompt,
        "addressed": addressed,
        "pace": deadlines.PACES[match.settings.pace],
        "clock": _seconds_until(deadlines.clock_ends_at(match), now),
        "due": _seconds_until(deadlines.next_tick_at(match), now),
        "reactions": _reactions(match, names, now),
        "names": names,
        **scene(match, names, told),
    }


def scene(match: Match, names: list[str], told: Told | None = None) -> Update:
    """The board and how it came to be, which is all that a replay needs."""
    board = match.setup.board
    last = match.recent[-1] if match.recent else None
    roll = match.last_roll
    return {
        "after": match.actions,
        "die": roll and {"seat": roll.seat, "face": roll.face, "name": names[roll.seat]},
        "rolled": last is not None and last is roll,
        "motions": [
            {
                "kind": event.kind,
                "seat": event.seat,
                "piece": event.piece,
                "path": board.path(event),
                **({"arrives": True} if board.is_home(event.target) else {}),
            }
            for event in (last.events if last else ())
            if isinstance(event, Travel)
        ],
        "log": _log(match, names, told),
        **_standings(match, told),
    }


def _log(match: Match, names: list[str], told: Told | None) -> list[dict[str, Any]]:
    known = {line["number"]: line for line in told.update["log"]} if told else {}
    narrate = match.setup.wording.narrate
    plays, number = list(match.recent), match.actions
    lines: list[dict[str, Any]] = []
    while plays and len(lines) < LOG_LINES:
        play = plays.pop()
        roll = plays.pop() if not play.face and plays and plays[-1].face else None
        if not (line := known.get(number)):
            whole = Play(play.seat, roll.face, roll.events + play.events) if roll else play
            line = {"number": number, "seat": play.seat, "text": narrate(whole, names)}
        lines.append(line)
        number -= 2 if roll else 1
    return lines[::-1]


def _standings(match: Match, told: Told | None) -> Update:
    wording, pieces = match.setup.wording, match.position.pieces
    if told and told.match.position.pieces == pieces:
        return {key: told.update[key] for key in ("spots", "scores", "positions", "bonds")}
    scores, positions, bonds = [], [], []
    for seat, steps in enumerate(pieces):
        if told and told.match.position.pieces[seat] == steps:
            scores.append(told.update["scores"][seat])
            positions.append(told.update["positions"][seat])
            bonds.append(told.update["bonds"][seat])
        else:
            scores.append(wording.score(seat, steps))
            positions.append(wording.position(seat, steps))
            bonds.append(wording.bonds(seat, steps))
    spots = match.setup.board.spots(pieces)
    return {"spots": spots, "scores": scores, "positions": positions, "bonds": bonds}


def spoken_names(match: Match, onlooker: bool = False) -> list[str]:
    names = [isolated(seat_name(match, seat)) for seat in range(match.setup.seats)]
    if match.header.solo and not onlooker:
        names[0] = _("You")
    return names


def _offer(match: Match, move: Move) -> dict[str, Any]:
    steps = match.position.pieces[move.seat]
    return {
        "from": move.origin,
        "seat": move.seat,
        "pieces": [piece for piece, step in enumerate(steps) if step == move.origin],
        "to": match.setup.board.point(move.seat, move.piece, move.target),
        "label": match.setup.wording.offer(match.position, move),
    }


def result(match: Match, names: list[str]) -> str:
    winners = [names[seat] for seat in match.position.winners]
    if match.ending is Ending.STOPPED:
        return _("An administrator ended this game.")
    if match.ending is not Ending.WON:
        if match.seated():
            return _("This game was abandoned.")
        return _("Everyone has left, so this game is over.")
    if match.header.solo and 0 in match.position.winners and names[0] == _("You"):
        return _("You win!") if len(winners) == 1 else _("Your team wins!")
    if len(winners) == 1:
        return _("%(name)s wins!") % {"name": winners[0]}
    return _("%(others)s and %(last)s win!") % {
        "others": ", ".join(winners[:-1]),
        "last": winners[-1],
    }


def _status(match: Match, names: list[str]) -> str:
    if match.stage is Stage.OVER:
        return result(match, names)
    if match.is_deserted() and match.stage is Stage.LOBBY:
        # Most often they are in another app, sending the link.
        return _("Everyone has stepped away for now. You can join and wait for them.")
    if match.is_deserted():
        return _("Everyone has left. The game waits until a player returns.")
    if match.stage is Stage.LOBBY:
        return _("Waiting for the game to start.")
    turn = match.position.turn
    facts = {"name": isolated(seat_name(match, turn))}
    if match.person_in(turn) and (match.bot_finishes_turn or match.is_bot_held(turn)):
        return _("A bot is playing for %(name)s.") % facts
    return _("It is %(name)s's turn.") % facts


def _prompt(match: Match, names: list[str]) -> tuple[list[int], str]:
    """The seats that read something other than the status, and what they read."""
    turn = match.position.turn
    person = match.person_in(turn)
    if match.stage in (Stage.LOBBY, Stage.OVER) or person is None:
        return [], ""
    if match.bot_finishes_turn or person.has_stand_in:
        return [], ""
    if len(match.position.moves) == 1:
        prompt = _("Only one move is possible, so it plays itself.")
    else:
        prompt = match.setup.wording.prompt(match.position)
    if sum(other.player == person.player for other in match.seated()) > 1:
        prompt = f"{names[turn]}: {prompt}"
    return [turn], prompt


def _reactions(match: Match, names: list[str], now: float) -> list[dict[str, Any]]:
    shown = []
    for number, person, key, at in match.reactions:
        if now < at + SECONDS_SHOWN and person in match.seats:
            seat = match.seats.index(person)
            emoji, words = REACTIONS[key]
            text = f"{names[seat]}: {words}"
            shown.append({"number": number, "seat": seat, "emoji": emoji, "text": text})
    return shown


def _seconds_until(moment: float | None, now: float) -> float | None:
    return None if moment is None else round(max(0, moment - now), 2)


def worth_sending(states: list[Match]) -> list[Match]:
    """Of consecutive states, the last few that each end a play, so that screens can animate."""
    ends = [a for a, b in pairwise(states) if a.actions != b.actions]
    return [*ends[-7:], *states[-1:]]
