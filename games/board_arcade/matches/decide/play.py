"""Seeds, rolls and moves."""

from typing import Any

from board_arcade.engine import dice
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.rules import Illegal, Refused, Roll

from .. import commands, moves
from ..deadlines import seeds_close_at
from ..reactions import REACTIONS, SECONDS_BETWEEN
from ..state import Ending, Match, Stage
from .draft import Draft, handle


@handle.register
def seed(command: commands.Seed, draft: Draft) -> None:
    if not dice.SEED.fullmatch(command.seed):
        raise Refused("malformed")
    own = draft.own_seated()
    if draft.match.stage in (Stage.LOBBY, Stage.SEEDING) and draft.match.setup.turns.dice:
        for person in own:
            if person.seed is None:
                draft.add("seed", person=person.number, seed=command.seed)
        begin_if_ready(draft)


def begin_if_ready(draft: Draft) -> None:
    """Freeze the seeds once all are in, or once the wait is over. Only dice need them."""
    match = draft.match
    if match.stage is not Stage.SEEDING:
        return
    awaited = any(person.seed is None and not person.is_away for person in match.seated())
    deadline = seeds_close_at(match)
    if (
        not awaited
        or not match.setup.turns.dice
        or (deadline is not None and draft.now >= deadline)
    ):
        people = map(match.person_in, range(match.setup.seats))
        draft.add("begin", seeds=[person.seed or "" if person else "" for person in people])


@handle.register
def roll(command: commands.Roll, draft: Draft) -> None:
    _claim_turn(draft, command.after)
    add_action(draft, refereeing.roll_on_offer(draft.match.setup.turns, draft.match.position))


@handle.register
def move(command: commands.Move, draft: Draft) -> None:
    _claim_turn(draft, command.after)
    try:
        action = refereeing.read(draft.match.setup.turns, draft.match.position, command.action)
    except Illegal as illegal:
        # The game's own reason is for records, and is not translated.
        raise Refused(illegal.code) from illegal
    add_action(draft, action)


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


def add_action(draft: Draft, action: Any) -> None:
    if isinstance(action, Roll):
        faces = next_faces(draft.match, action)
        draft.add("roll", **({"face": faces[0]} if len(faces) == 1 else {"faces": faces}))
    else:
        draft.add("move", **moves.to_fields(draft.match.setup.turns.write(action)))
    end_if_over(draft)


def next_faces(match: Match, roll: Roll) -> list[int]:
    """Each die takes the next number of the seat whose die it is."""
    header, throwers = match.header, roll.throwers(match.position.turn)
    faces = []
    for index, seat in enumerate(throwers):
        number = match.tallies[seat].dice + throwers[:index].count(seat)
        faces.append(dice.face(header.secret, header.public_id, match.seeds, seat, number))
    return faces


def add_bot_action(draft: Draft, choice: commands.Choice | None) -> None:
    if len(actions := draft.match.offered) == 1:
        add_action(draft, actions[0])
    elif choice and choice.after == draft.match.actions:
        add_action(draft, choice.action)


def end_if_over(draft: Draft) -> None:
    if result := draft.match.result:
        draft.add("end", ending=Ending.WON if result.winners else Ending.DRAWN)


def end_early(draft: Draft) -> None:
    """Nobody plays on. If a person has earned a place, the places so far stand."""
    if any(person.earned_place for person in draft.match.seated()):
        draft.add("end", ending=Ending.WON, walkover=[draft.match.placed[0]])
    else:
        draft.add("end", ending=Ending.ABANDONED)


@handle.register
def resume(command: commands.Resume, draft: Draft) -> None:
    for person in draft.own_seated():
        if person.has_stand_in and draft.match.stage is not Stage.OVER:
            draft.add("back", person=person.number)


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
