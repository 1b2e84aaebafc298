"""The kinds of log entry and what each does to a match.

Stored logs replay through these functions, so an entry's meaning must never change.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.rules import Played, Reroll

from . import clocks, series, sight
from .deadlines import PACES, pace_of
from .rewinding import rewound
from .state import (
    BOT,
    OPEN,
    Ending,
    Header,
    Match,
    Person,
    Reaction,
    RecentPlay,
    Stage,
    TableSettings,
    Tally,
    Usage,
)

# Enough for a person's action, the longest run that may follow it, and the roll before them.
RECENT_PLAYS = 24
RECENT_REACTIONS = 8
# Log format 1 began with moves of this form alone, and stores just their number.
NUMBERED_MOVE = re.compile(r"move (0|-?[1-9][0-9]{0,8})")


class Entry(NamedTuple):
    number: int
    kind: str
    data: dict[str, Any]
    at: float
    name: str | None = None
    """A person's new name. It is stored beside the log, where it can be erased."""


def move_fields(notation: str) -> dict[str, Any]:
    numbered = NUMBERED_MOVE.fullmatch(notation)
    return {"from": int(numbered[1])} if numbered else {"action": notation}


def move_notation(fields: dict[str, Any]) -> str:
    return fields["action"] if "action" in fields else f"move {fields['from']:d}"


def first_state(header: Header, entry: Entry) -> Match:
    """The match after its first entry, which is always `configure`."""
    setup = header.set_up(entry.data["options"], entry.data["seats"], entry.data["colour"])
    return apply(Match(header, setup, setup.turns.start(0)), entry)


def apply(match: Match, entry: Entry) -> Match:
    changes = EFFECTS[entry.kind](match, entry)
    if entry.kind not in QUIET_KINDS:
        changes["revision"] = entry.number
    if entry.kind in PLAY_KINDS:
        changes["waiting_since"] = _shown_at(match, entry)
    elif entry.kind in PROGRESS_KINDS:
        changes["waiting_since"] = max(match.waiting_since, entry.at)
    if player := entry.data.get("by"):
        changes |= _charge(match, player, changes=1, heard_at=entry.at)
    if entry.name is not None:
        changes["names"] = {**match.names, entry.data.get("person", entry.number): entry.name}
    after = match._replace(version=entry.number, updated_at=entry.at, **changes)
    return after._replace(hands=sight.hands_after(match, after)) if after.setup.hides else after


def require_sound(match: Match) -> None:
    """Raises `ValueError` for a state that no command leads to, but a damaged entry can."""
    if len(match.seats) != match.setup.seats or not {*match.seats} <= {*match.people, BOT, OPEN}:
        raise ValueError(f"The seats cannot be {match.seats}.")
    if {len(match.entrants), len(match.levels)} - {0, match.setup.seats}:
        raise ValueError(f"The seats cannot have begun as {match.entrants} with {match.levels}.")
    named = {*match.walkover, *match.quit_at_end, *match.announced}
    if not named <= {*range(match.setup.seats)}:
        raise ValueError(f"The result cannot name the seats {named}.")
    if match.opener is not None and match.opener not in match.people:
        raise ValueError(f"The opener cannot be {match.opener!r}.")
    if match.settings.pace not in PACES or not isinstance(match.settings.clock, int | float):
        raise ValueError(f"The settings cannot be {match.settings}.")


Changes = dict[str, Any]


def _shown_at(match: Match, entry: Entry) -> float:
    """When screens show a play. An entry marked `early`, from an older version, is stamped so."""
    if (pause := entry.data.get("pause")) is None:
        return entry.at
    return float(max(entry.at, match.waiting_since + pause * pace_of(match)))


def _charge(
    match: Match, player: str, changes: int = 0, reactions: int = 0, heard_at: float = 0
) -> Changes:
    old = match.usage_of(player)
    new = Usage(old.changes + changes, old.reactions + reactions, heard_at or old.heard_at)
    return {"usage": {**match.usage, player: new}}


def _configure(match: Match, entry: Entry) -> Changes:
    data = entry.data
    setup = match.header.set_up(data["options"], data["seats"], data["colour"])
    settings = TableSettings(**data["house"])
    return {
        "setup": setup,
        "settings": settings,
        "position": refereeing.start(setup.turns, settings.first_turn),
        "seats": (*match.seats, *[OPEN] * setup.seats)[: setup.seats],
        "tallies": (Tally(),) * setup.seats,
    }


def _join(match: Match, entry: Entry) -> Changes:
    has_account = entry.data.get("account", False)
    person = Person(entry.number, entry.data["player"], entry.at, has_account=has_account)
    return series.with_newcomer(match, person)


def _leave(match: Match, entry: Entry) -> Changes:
    gone = match.people[entry.data["person"]]
    vacancy = BOT if match.entrants else OPEN
    seats = tuple(vacancy if holder == gone.number else holder for holder in match.seats)
    timed_out = {match.seats.index(gone.number)} if entry.data.get("timed_out") else set()
    return {
        "people": {number: p for number, p in match.people.items() if number != gone.number},
        "earlier_games": series.without(match, gone),
        "timed_out": match.timed_out | timed_out,
        **_reseated(match, seats, entry.at),
        "opener": None if match.opener == gone.number else match.opener,
        "removed": match.removed | {gone.player} if entry.data["removed"] else match.removed,
    }


def _reseated(match: Match, seats: tuple[int, ...], at: float) -> Changes:
    departures = {
        seat: match.departures.get(seat, at)
        for seat, entrant in enumerate(match.entrants)
        if entrant not in (BOT, seats[seat])
    }
    return {"seats": seats, "departures": departures}


def _with_person(match: Match, entry: Entry, **values: Any) -> Changes:
    person = match.people[entry.data["person"]]
    return {"people": {**match.people, person.number: person._replace(**values)}}


def _seat(match: Match, entry: Entry) -> Changes:
    seats, people = tuple(entry.data["seats"]), dict(match.people)
    for number in people.keys() & {*match.seats, *seats}:
        people[number] = people[number]._replace(lost_seat=number not in seats)
    return {**_reseated(match, seats, entry.at), "people": people}


def _reserve(match: Match, entry: Entry) -> Changes:
    inviter = entry.data.get("inviter")
    asker = None if inviter is None else match.people[inviter].player
    people = {
        n: p._replace(
            away_since=entry.at, is_expected=True, is_invited=asker not in (None, p.player)
        )
        for n, p in match.people.items()
    }
    terms = {
        "levels": tuple(entry.data["levels"]),
        "rated": entry.data["rated"],
        "inviter": inviter,
    }
    return {"people": people, "entrants": match.seats, **terms}


def _away(match: Match, entry: Entry) -> Changes:
    player = match.people[entry.data["person"]].player
    changes = _with_person(match, entry, away_since=entry.data["since"])
    return changes | _charge(match, player, changes=1)


def _back(match: Match, entry: Entry) -> Changes:
    asking = {"lost_seat": False} if entry.data.get("asks") else {}
    here = {"away_since": None, "is_expected": False, "has_left": False}
    changes = _with_person(match, entry, timeouts=0, is_handed_over=False, **here, **asking)
    # A clock that the return has set going starts from the top. One that was running runs on.
    if not clocks.running(match) and clocks.running(match._replace(**changes)):
        changes["waiting_since"] = max(match.waiting_since, entry.at)
    return changes


def _timeout(match: Match, entry: Entry) -> Changes:
    timeouts = match.people[entry.data["person"]].timeouts + 1
    return {**_with_person(match, entry, timeouts=timeouts), "bot_finishes_turn": True}


def _transfer(match: Match, entry: Entry) -> Changes:
    person = match.people[entry.data["person"]]
    moved_from = person.moved_from | {person.player}
    return _with_person(
        match, entry, player=entry.data["player"], joined_at=entry.at, moved_from=moved_from
    )


def _answer(match: Match, entry: Entry) -> Changes:
    number = match.people[entry.data["person"]].number
    others = tuple(other for other in match.accepted if other != number)
    if entry.kind == "accept":
        # Only an answer at a public table has terms.
        terms = _with_terms(match, entry) if "account" in entry.data else {}
        return {"accepted": (*others, number), "declined": match.declined - {number}, **terms}
    # The next offer is a new question for those who said no to this one.
    return {"accepted": others, "declined": match.declined | {number} if others else frozenset()}


def _with_terms(match: Match, entry: Entry) -> Changes:
    data = entry.data
    return _with_person(match, entry, has_account=data["account"], accepts_rating=data["ratings"])


def _pace(match: Match, entry: Entry) -> Changes:
    settings = match.settings._replace(pace=entry.data["pace"])
    if (left := match.waiting_since - entry.at) <= 0:
        return {"settings": settings}
    # What is left of a run's showing goes at the new pace.
    left *= PACES[settings.pace] / PACES[match.settings.pace]
    return {"settings": settings, "waiting_since": entry.at + left}


def _start(match: Match, entry: Entry) -> Changes:
    seats = tuple(BOT if holder == OPEN else holder for holder in match.seats)
    entrants, rated = match.entrants or seats, entry.data.get("rated", match.rated)
    terms = {"rated": rated, "has_guest": not all(each.has_account for each in match.seated())}
    # A start that was put off for days must not lengthen the first turns.
    afresh = {"put_off_until": 0} if match.settings.days else {}
    return {"stage": Stage.SEEDING, "seats": seats, "entrants": entrants, **terms, **afresh}


def _end(match: Match, entry: Entry) -> Changes:
    return {
        "stage": Stage.OVER,
        "ending": Ending(entry.data["ending"]),
        "walkover": tuple(entry.data.get("walkover", ())),
        "is_called_off": entry.data.get("called_off", False),
        "turned_down_by": entry.data.get("person"),
        "quit_at_end": tuple(entry.data.get("quit", ())),
        "announced": tuple(entry.data.get("announced", ())),
    }


def _roll(match: Match, entry: Entry) -> Changes:
    faces = (entry.data["face"],) if "face" in entry.data else tuple(entry.data["faces"])
    played = refereeing.throw(match.setup.turns, match.position, faces)
    return {**_play(match, entry, played), "last_roll": played}


def _deal(match: Match, entry: Entry) -> Changes:
    played = refereeing.deal(match.setup.turns, match.position, tuple(entry.data["cards"]))
    return {**_play(match, entry, played), "deals": match.deals + 1}


def _move(match: Match, entry: Entry) -> Changes:
    rules, position = match.setup.turns, match.position
    action = refereeing.read(rules, position, move_notation(entry.data))
    return _play(match, entry, refereeing.act(rules, position, action))


def _play(match: Match, entry: Entry, played: Played) -> Changes:
    rules, after = match.setup.turns, played.after
    result = rules.result(after)
    named = (result.winners or (0,)) if result else (after.turn,)
    if not 0 <= min(named) <= max(named) < match.setup.seats:
        raise ValueError(f"The rules gave the turn or the win to a seat that is not there: {named}")
    bot_goes_on = (
        match.bot_finishes_turn
        and not result
        and after.turn == played.seat
        and (refereeing.awaited(due := rules.actions(after)) != "roll" or type(due[0]) is Reroll)
    )
    play = RecentPlay(played, "stand_in" in entry.data, entry.data.get("pause"))
    return {
        "position": after,
        "actions": match.actions + 1,
        "recent": (*match.recent[1 - RECENT_PLAYS :], play),
        "tallies": _tallied(match, played),
        "bot_finishes_turn": bot_goes_on,
        # Unlike other plays, one that takes a place changes the buttons around the board.
        "revision": entry.number if played.seat in rules.placed(after) else match.revision,
        **_credited(match, entry, played.seat),
    }


def _credited(match: Match, entry: Entry, seat: int) -> Changes:
    """Notes who made a play, and what it took from their reserve."""
    changes: Changes = {}
    if by_stand_in := "stand_in" in entry.data:
        changes = {"stood_in": match.stood_in | {seat}}
    elif seat not in match.acted and not match.is_forced:
        changes = {"acted": match.acted | {seat}}
    person, overtime = match.person_in(seat), entry.data.get("overtime", 0)
    if person and (overtime or person.was_played_for != by_stand_in):
        credited = person._replace(overtime=person.overtime + overtime, was_played_for=by_stand_in)
        changes["people"] = {**match.people, person.number: credited}
        if person.was_played_for != by_stand_in:
            # Their page says so until they play again.
            changes["revision"] = entry.number
    return changes


def _tallied(match: Match, played: Played) -> tuple[Tally, ...]:
    tallies = list(match.tallies)
    actions, dice, old = tallies[played.seat]
    counts = dict(old)
    for name, amount in match.setup.turns.tally(played).items():
        counts[name] = counts.get(name, 0) + amount
    tallies[played.seat] = Tally(actions + 1, dice, counts)
    for seat, _ in played.dice():
        actions, dice, kept = tallies[seat]
        tallies[seat] = Tally(actions, dice + 1, kept)
    return tuple(tallies)


def _react(match: Match, entry: Entry) -> Changes:
    reaction = Reaction(entry.number, entry.data["person"], entry.data["key"], entry.at)
    changes = {"reactions": (*match.reactions[1 - RECENT_REACTIONS :], reaction)}
    # Anyone can sit down in a lobby, so a reaction there counts as a change.
    player, is_early = match.people[reaction.person].player, match.stage is Stage.LOBBY
    return changes | _charge(match, player, changes=is_early, reactions=not is_early)


EFFECTS: dict[str, Callable[[Match, Entry], Changes]] = {
    "configure": _configure,
    "join": _join,
    "rename": lambda match, entry: {},
    "leave": _leave,
    "withdraw": lambda match, entry: _with_person(match, entry, has_left=True),
    "transfer": _transfer,
    "seat": _seat,
    "reserve": _reserve,
    "agree": lambda match, entry: _with_person(match, entry, is_invited=False),
    "nudge": lambda match, entry: {},
    "unrate": lambda match, entry: {"rated": False},
    "opener": lambda match, entry: {"opener": entry.data["person"]},
    "seed": lambda match, entry: _with_person(match, entry, seed=entry.data["seed"]),
    "pace": _pace,
    "ready": lambda match, entry: _with_person(
        match, entry, is_ready=True, accepts_rating=entry.data["rated"]
    ),
    "unready": lambda match, entry: _with_person(match, entry, is_ready=False),
    "start": _start,
    "begin": lambda match, entry: {"stage": Stage.PLAYING, "seeds": tuple(entry.data["seeds"])},
    "roll": _roll,
    "deal": _deal,
    "move": _move,
    "uncover": lambda match, entry: {"hands": match.hands._replace(uncovered=entry.data["seat"])},
    "away": _away,
    "back": _back,
    "timeout": _timeout,
    "hand_over": lambda match, entry: _with_person(match, entry, is_handed_over=True),
    "wake": lambda match, entry: {"woke_at": entry.at},
    "put_off": lambda match, entry: {"put_off_until": float(entry.data["until"])},
    "rewind": lambda match, entry: rewound(match, entry.at),
    "react": _react,
    "end": _end,
    "accept": _answer,
    "decline": _answer,
    "series": lambda match, entry: series.begun(match, entry.data),
    "rematch": lambda match, entry: {"sequel": entry.data["code"]},
}

PLAY_KINDS = frozenset({"roll", "deal", "move"})
# These start a new wait: for a bot, for the turn clock, and for the table to be abandoned.
PROGRESS_KINDS = PLAY_KINDS | {"seat", "start", "begin", "wake"}
# A push says all there is to say about these, so no page is redrawn and no other row changes.
QUIET_KINDS = PLAY_KINDS | {"seed", "wake", "react", "uncover"}
