"""Seeds, rolls, deals and moves."""

from typing import Any

from board_arcade.engine import dice
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.hiding import Deal, seen_on_turn
from board_arcade.engine.contract.rules import Illegal, Refused, Roll

from .. import clocks, commands, sight
from ..deadlines import seeds_close_at
from ..entries import move_fields
from ..reactions import REACTIONS, SECONDS_BETWEEN
from ..state import BOT, Match, Stage
from .absence import resume
from .draft import Draft, handle
from .ending import end_if_decided


@handle.register
def seed(command: commands.Seed, draft: Draft) -> None:
    if not dice.SEED.fullmatch(command.seed):
        raise Refused("malformed")
    own = draft.own_seated()
    if draft.match.stage in (Stage.LOBBY, Stage.SEEDING) and draft.match.setup.has_chance:
        for person in own:
            if person.seed is None:
                draft.add("seed", person=person.number, seed=command.seed)
        begin_if_ready(draft)


def begin_if_ready(draft: Draft) -> None:
    """Freeze the seeds once all are in, or once the wait is over. Only dice and deals need them."""
    match = draft.match
    if match.stage is not Stage.SEEDING:
        return
    awaited = any(person.seed is None and not person.is_away for person in match.seated())
    deadline = seeds_close_at(match)
    if (
        not awaited
        or not match.setup.has_chance
        or (deadline is not None and draft.now >= deadline)
    ):
        people = map(match.person_in, range(match.setup.seats))
        draft.add("begin", seeds=[person.seed or "" if person else "" for person in people])


@handle.register
def roll(command: commands.Roll, draft: Draft) -> None:
    _claim_turn(draft, command.after)
    action = refereeing.roll_on_offer(draft.match.setup.turns, draft.match.position)
    add_action(draft, action, **_overtime(draft))


@handle.register
def move(command: commands.Move, draft: Draft) -> None:
    _claim_turn(draft, command.after)
    add_action(draft, _read(draft.match, command.action), **_overtime(draft))
    # Keeping some dice and throwing the rest is one tap.
    match, rules = draft.match, draft.match.setup.turns
    if (
        rules.dice > 1
        and not match.ending
        and (reroll := refereeing.reroll_due(rules, match.position))
    ):
        add_action(draft, reroll)


def _read(match: Match, text: str) -> Any:
    rules = match.setup.turns
    if match.setup.deals and refereeing.deal_due(rules, match.position):
        raise Refused("deal_expected")
    try:
        # From the player's own view, so that no refusal can depend on what they may not know.
        return rules.read(seen_on_turn(rules, match.position), refereeing.tidy(text))
    except Illegal as illegal:
        # The game's own reason is for records, and is not translated.
        raise Refused(illegal.code) from illegal


@handle.register
def uncover(command: commands.Uncover, draft: Draft) -> None:
    draft.own_seated()
    draft.require_unfinished()
    match = draft.match
    if match.stage is Stage.LOBBY or command.seat != match.position.turn:
        raise Refused("stale")
    if sight.is_covered(match, draft.players):
        draft.add("uncover", seat=command.seat)


def _claim_turn(draft: Draft, after: int) -> None:
    if draft.match.stage is Stage.SEEDING:
        # Whoever plays without having sent a seed has no script to send one.
        seed(commands.Seed(""), draft)
    match = draft.match
    own = draft.own_seated()
    draft.require_unfinished()
    if match.stage is not Stage.PLAYING:
        raise Refused("not_started")
    if after != match.actions:
        raise Refused("stale")
    person = match.person_in(match.position.turn)
    if person is None or person not in own:
        raise Refused("not_your_turn")
    if person.timeouts:
        draft.add("back", person=person.number)


def _overtime(draft: Draft) -> dict[str, float]:
    """The reserve that this action uses. It is stored, so a replay need not know of outages."""
    clock = clocks.running(draft.match) if draft.match.rated else None
    seconds = round(min(draft.now, clock.runs_out_at) - clock.turn_ends_at, 2) if clock else 0
    return {"overtime": seconds} if seconds > 0 else {}


def add_action(draft: Draft, action: Any, **marks: object) -> None:
    fields: dict[str, Any]
    if isinstance(action, Deal):
        kind, fields = "deal", {"cards": list(next_cards(draft.match, action))}
    elif isinstance(action, Roll):
        faces = next_faces(draft.match, action)
        kind, fields = "roll", {"face": faces[0]} if len(faces) == 1 else {"faces": faces}
    else:
        kind, fields = "move", move_fields(draft.match.setup.turns.write(action))
    draft.add(kind, **fields, **marks)
    end_if_decided(draft)


def next_faces(match: Match, roll: Roll) -> list[int]:
    """The faces of the next roll. Each die takes the next number of the seat that throws it."""
    header, throwers = match.header, roll.throwers(match.position.turn)
    faces = []
    for index, seat in enumerate(throwers):
        number = match.tallies[seat].dice + throwers[:index].count(seat)
        faces.append(dice.face(header.secret, header.public_id, match.seeds, seat, number))
    return faces


def next_cards(match: Match, deal: Deal) -> tuple[str, ...]:
    header = match.header
    return dice.shuffled(header.secret, header.public_id, match.seeds, match.deals, deal.cards)


def add_bot_action(draft: Draft, choice: commands.Choice | None, **marks: object) -> None:
    """Plays a forced move, or else the bot's choice if it has come."""
    match, seat = draft.match, draft.match.position.turn
    is_persons = match.seats[seat] != BOT or seat in match.departures
    if is_persons and match.is_bots_turn():
        marks["stand_in"] = True
    if not match.needs_choice:
        add_action(draft, match.offered[0], **marks)
    elif choice and choice.after == match.actions:
        add_action(draft, choice.action, **marks)


@handle.register
def react(command: commands.React, draft: Draft) -> None:
    if command.key not in REACTIONS:
        raise Refused("malformed")
    person = draft.own_seated()[0]
    for earlier in draft.match.reactions:
        if earlier.person == person.number and draft.now < earlier.at + SECONDS_BETWEEN:
            raise Refused("too_fast")
    resume(commands.Resume(), draft)
    draft.add("react", person=person.number, key=command.key)
