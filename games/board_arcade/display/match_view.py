"""The one view of a match from which pushes and templates are both made."""

import json
from itertools import pairwise
from typing import Any, NamedTuple, TypedDict

from django.core.serializers.json import DjangoJSONEncoder

from board_arcade.engine.contract import refereeing
from board_arcade.matches import clocks, deadlines
from board_arcade.matches.reactions import REACTIONS, SECONDS_SHOWN
from board_arcade.matches.state import Ending, Match, Stage
from board_arcade.matches.timeline import MOST_AHEAD, timeline

from . import sentences, time_notes
from .naming import spoken_names
from .offers import Offer, first_offers
from .scene import Scene, scene_of


class ShownReaction(TypedDict):
    number: int
    seat: int
    emoji: str
    text: str


class MatchView(NamedTuple):
    """The same for every player who reads one language.

    docs/contributors/protocol.md explains the fields.
    """

    version: int
    revision: int
    stage: Stage
    ending: Ending | None
    turn: int | None
    awaits: str | None
    moves: list[Offer]
    status: str
    prompt: str
    addressed: list[int]
    pace: float
    clock: list[time_notes.Phase]
    no_clock: str
    reserves: list[float | None]
    due: float | None
    wait: float
    reactions: list[ShownReaction]
    names: list[str]
    scene: Scene

    def as_push(self) -> dict[str, Any]:
        own = dict(zip(self._fields[:-1], self, strict=False))
        return {"type": "state", **own, **self.scene.as_push()}


def require_json(push: dict[str, Any]) -> dict[str, Any]:
    """For a push that a template will encode. What a game put in it must fail inside its guard."""
    json.dumps(push, cls=DjangoJSONEncoder)
    return push


def view_of(
    match: Match, now: float, onlooker: bool = False, previous: MatchView | None = None
) -> MatchView:
    """`previous` only saves work. It must be in the same language."""
    position = match.position
    if previous and previous.revision != match.revision:
        previous = None
    names = previous.names if previous else spoken_names(match, onlooker)
    running = match.stage in (Stage.SEEDING, Stage.PLAYING)
    is_persons_turn = running and not match.is_bot_held(position.turn)
    due = refereeing.awaited(match.offered) if is_persons_turn else None
    is_awaited = due and not clocks.plays_itself(match)
    addressed, prompt = sentences.prompt(match, names)
    clock = time_notes.phases(match, names, now)
    return MatchView(
        version=match.version,
        revision=match.revision,
        stage=match.stage,
        ending=match.ending,
        turn=position.turn if running else None,
        awaits=due if is_awaited else None,
        moves=first_offers(match.setup, position) if due in ("move", "either") else [],
        status=sentences.status(match, names, onlooker),
        prompt=prompt,
        addressed=addressed,
        pace=deadlines.PACES[match.settings.pace],
        clock=clock,
        no_clock="" if clock else time_notes.waiting_note(match, names),
        reserves=time_notes.reserves(match),
        due=seconds_to_next_tick(match, now),
        wait=round(max(0, match.waiting_since - now), 2) if running else 0,
        reactions=_reactions(match, names, now),
        names=names,
        scene=scene_of(match, names, previous.scene if previous else None),
    )


def _reactions(match: Match, names: list[str], now: float) -> list[ShownReaction]:
    shown: list[ShownReaction] = []
    for number, person, key, at in match.reactions:
        if now < at + SECONDS_SHOWN and person in match.seats:
            seat = match.seats.index(person)
            emoji, words = REACTIONS[key]
            text = f"{names[seat]}: {words}"
            shown.append({"number": number, "seat": seat, "emoji": emoji, "text": text})
    return shown


def seconds_to_next_tick(match: Match, now: float) -> float | None:
    due = deadlines.next_tick_at(match, now)
    return None if due is None else time_notes.seconds_until(due, now)


def worth_sending(states: list[Match], now: float) -> list[Match]:
    """The last few that each end a play, so that screens can animate, and all that is to come."""
    coming = timeline(states[-1], now)
    ends = [a for a, b in pairwise(states) if b.actions != a.actions < coming[0].actions]
    return [*ends[-MOST_AHEAD:], *coming]
