"""Seeds, rolls and moves."""

from board_arcade.engine import dice
from board_arcade.engine.rules import Refused

from .. import commands
from ..deadlines import seeds_close_at
from ..reactions import REACTIONS, SECONDS_BETWEEN
from ..state import Ending, Stage
from .draft import Draft, handle


@handle.register
def seed(command: commands.Seed, draft: Draft) -> None:
    if not dice.SEED.fullmatch(command.seed):
        raise Refused("malformed")
    own = draft.own_seated()
    if draft.match.stage in (Stage.LOBBY, Stage.SEEDING):
        for person in own:
            if person.seed is None:
                draft.add("seed", person=person.number, seed=command.seed)
        begin_if_ready(draft)


def begin_if_ready(draft: Draft) -> None:
    """Freeze the seeds once all are in, or once the wait for them is over."""
    match = draft.match
    if match.stage is not Stage.SEEDING:
        return
    awaited = any(person.seed is None and not person.is_away for person in match.seated())
    deadline = seeds_close_at(match)
    if not awaited or (deadline is not None and draft.now >= deadline):
        people = map(match.person_in, range(match.setup.seats))
        draft.add("begin", seeds=[person.seed or "" if person else "" for person in people])


@handle.register
def roll(command: commands.Roll, draft: Draft) -> None:
    if draft.match.stage is Stage.SEEDING:
        # Whoever rolls without having sent a seed has no script to send one.
        seed(commands.Seed(""), draft)
    _claim_turn(draft, command.after)
    add_roll(draft)


@handle.register
def move(command: commands.MovePiece, draft: Draft) -> None:
    _claim_turn(draft, command.after)
    add_move(draft, command.origin)


def _claim_turn(draft: Draft, after: int) -> None:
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


def add_roll(draft: Draft) -> None:
    match, seat = draft.match, draft.match.position.turn
    header = match.header
    face = dice.face(header.secret, header.public_id, match.seeds, seat, match.tallies[seat].rolls)
    draft.add("roll", face=face)
    _end_if_won(draft)


def add_move(draft: Draft, origin: int) -> None:
    draft.add("move", **{"from": origin})
    _end_if_won(draft)


def add_bot_action(draft: Draft, choice: commands.Choice | None) -> None:
    match = draft.match
    moves = match.position.moves
    if not moves:
        add_roll(draft)
    elif len(moves) == 1:
        add_move(draft, moves[0].origin)
    elif choice and choice.after == match.actions:
        add_move(draft, choice.origin)


def _end_if_won(draft: Draft) -> None:
    if draft.match.position.winners:
        draft.add("end", ending=Ending.WON)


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
