"""The kinds of log entry and what each does to a match.

Stored logs replay through these functions, so an entry's meaning must never change.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.rules import Played

from . import moves
from .deadlines import PACES, is_clock_running
from .state import (
    BOT,
    OPEN,
    Ending,
    Header,
    Match,
    Person,
    Reaction,
    Series,
    Stage,
    TableSettings,
    Tally,
    Usage,
)
from .timeline import at_another_pace, with_early_play

LOG_LINES = 4
# A roll and its move may share a line.
RECENT_PLAYS = 2 * LOG_LINES
RECENT_REACTIONS = 8


class Entry(NamedTuple):
    number: int
    kind: str
    data: dict[str, Any]
    at: float
    name: str | None = None
    """A person's new name. It is stored beside the log, where it can be erased."""


def first_state(header: Header, entry: Entry) -> Match:
    """The match after its first entry, which is always `configure`."""
    setup = header.set_up(entry.data["options"], entry.data["seats"], entry.data["colour"])
    return apply(Match(header, setup, setup.turns.start(0)), entry)


def apply(match: Match, entry: Entry) -> Match:
    changes = EFFECTS[entry.kind](match, entry)
    if entry.kind not in QUIET_KINDS:
        changes["revision"] = entry.number
    if entry.kind in PLAY_KINDS:
        changes["waiting_since"] = entry.at
        changes["early_plays"] = with_early_play(match, entry.at) if "early" in entry.data else ()
    elif entry.kind in PROGRESS_KINDS:
        changes["waiting_since"] = _once_shown(match, entry)
    if player := entry.data.get("by"):
        changes |= _charge(match, player, changes=1, heard_at=entry.at)
    if entry.name is not None:
        changes["names"] = {**match.names, entry.data.get("person", entry.number): entry.name}
    return match._replace(version=entry.number, updated_at=entry.at, **changes)


def require_sound(match: Match) -> None:
    """Raises `ValueError` for a state that no command leads to, but a damaged entry can."""
    if len(match.seats) != match.setup.seats or not {*match.seats} <= {*match.people, BOT, OPEN}:
        raise ValueError(f"The seats cannot be {match.seats}.")
    if {len(match.entrants), len(match.levels)} - {0, match.setup.seats}:
        raise ValueError(f"The seats cannot have begun as {match.entrants} with {match.levels}.")
    if not {*match.walkover} <= {*range(match.setup.seats)}:
        raise ValueError(f"The winners cannot be {match.walkover}.")
    if {len(match.earlier_games.wins), len(match.kept_for)} - {0, match.setup.seats}:
        raise ValueError(f"The series cannot be {match.earlier_games}.")
    if match.opener is not None and match.opener not in match.people:
        raise ValueError(f"The opener cannot be {match.opener!r}.")
    if match.settings.pace not in PACES or not isinstance(match.settings.clock, int | float):
        raise ValueError(f"The settings cannot be {match.settings}.")


Changes = dict[str, Any]


def _once_shown(match: Match, entry: Entry) -> float:
    """The latest play may have been made ahead of its time, and no wait begins before that."""
    return max(match.waiting_since, entry.at)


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
    return {"people": {**match.people, person.number: person}}


def _leave(match: Match, entry: Entry) -> Changes:
    gone = match.people[entry.data["person"]]
    vacancy = BOT if match.entrants else OPEN
    seats = tuple(vacancy if holder == gone.number else holder for holder in match.seats)
    return {
        "people": {number: p for number, p in match.people.items() if number != gone.number},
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
    people = {n: p._replace(away_since=entry.at, is_expected=True) for n, p in match.people.items()}
    terms = {"levels": tuple(entry.data["levels"]), "rated": entry.data["rated"]}
    return {"people": people, "entrants": match.seats, **terms}


def _away(match: Match, entry: Entry) -> Changes:
    player = match.people[entry.data["person"]].player
    changes = _with_person(match, entry, away_since=entry.data["since"])
    return changes | _charge(match, player, changes=1)


def _back(match: Match, entry: Entry) -> Changes:
    asking = {"lost_seat": False} if entry.data.get("asks") else {}
    seat = match.seat_of(match.people[entry.data["person"]])
    here = {"away_since": None, "timeouts": 0, "is_expected": False, "has_left": False}
    changes = _with_person(match, entry, earned_place=seat in match.placed, **here, **asking)
    # Restart the turn clock only if it was not running, or a return would give the mover more time.
    if seat == match.position.turn or (seat is not None and not is_clock_running(match)):
        changes["waiting_since"] = _once_shown(match, entry)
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
        return {"accepted": (*others, number), "declined": match.declined - {number}}
    # The next offer is a new question for those who said no to this one.
    return {"accepted": others, "declined": match.declined | {number} if others else frozenset()}


def _series(match: Match, entry: Entry) -> Changes:
    series = Series(int(entry.data["games"]), tuple(map(int, entry.data["wins"])))
    return {"earlier_games": series, "kept_for": tuple(entry.data["kept_for"])}


def _pace(match: Match, entry: Entry) -> Changes:
    settings = match.settings._replace(pace=entry.data["pace"])
    if match.early_plays:
        match = at_another_pace(match, entry.at, PACES[settings.pace] / PACES[match.settings.pace])
    waits = {"early_plays": match.early_plays, "waiting_since": match.waiting_since}
    return {"settings": settings, **waits}


def _start(match: Match, entry: Entry) -> Changes:
    seats = tuple(BOT if holder == OPEN else holder for holder in match.seats)
    entrants, rated = match.entrants or seats, entry.data.get("rated", match.rated)
    return {"stage": Stage.SEEDING, "seats": seats, "entrants": entrants, "rated": rated}


def _end(match: Match, entry: Entry) -> Changes:
    walkover = tuple(entry.data.get("walkover", ()))
    return {"stage": Stage.OVER, "ending": Ending(entry.data["ending"]), "walkover": walkover}


def _roll(match: Match, entry: Entry) -> Changes:
    faces = (entry.data["face"],) if "face" in entry.data else tuple(entry.data["faces"])
    played = refereeing.throw(match.setup.turns, match.position, faces)
    return {**_play(match, played), "last_roll": played}


def _move(match: Match, entry: Entry) -> Changes:
    rules, position = match.setup.turns, match.position
    action = refereeing.read(rules, position, moves.to_notation(entry.data))
    return _play(match, refereeing.act(rules, position, action))


def _play(match: Match, played: Played) -> Changes:
    rules, after = match.setup.turns, played.after
    result = rules.result(after)
    named = (result.winners or (0,)) if result else (after.turn,)
    if not 0 <= min(named) <= max(named) < match.setup.seats:
        raise ValueError(f"The rules gave the turn or the win to a seat that is not there: {named}")
    bot_goes_on = (
        match.bot_finishes_turn
        and not result
        and after.turn == played.seat
        and refereeing.awaited(rules.actions(after)) != "roll"
    )
    return {
        "position": after,
        "actions": match.actions + 1,
        "recent": (*match.recent[1 - RECENT_PLAYS :], played),
        "tallies": _tallied(match, played),
        "bot_finishes_turn": bot_goes_on,
        **(_place_taken(match, played.seat) if played.seat in rules.placed(after) else {}),
    }


def _place_taken(match: Match, seat: int) -> Changes:
    """Unlike other plays, this one changes the buttons around the board."""
    changes: Changes = {"revision": match.version + 1}
    if (person := match.person_in(seat)) and not person.has_stand_in:
        changes["people"] = {**match.people, person.number: person._replace(earned_place=True)}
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
    "withdraw": lambda match, entry: _with_person(match, entry, has_left=True, earned_place=True),
    "transfer": _transfer,
    "seat": _seat,
    "reserve": _reserve,
    "unrate": lambda match, entry: {"rated": False},
    "opener": lambda match, entry: {"opener": entry.data["person"]},
    "seed": lambda match, entry: _with_person(match, entry, seed=entry.data["seed"]),
    "pace": _pace,
    "start": _start,
    "begin": lambda match, entry: {"stage": Stage.PLAYING, "seeds": tuple(entry.data["seeds"])},
    "roll": _roll,
    "move": _move,
    "away": _away,
    "back": _back,
    "timeout": _timeout,
    "wake": lambda match, entry: {"woke_at": entry.at},
    "react": _react,
    "end": _end,
    "accept": _answer,
    "decline": _answer,
    "series": _series,
    "rematch": lambda match, entry: {"sequel": entry.data["code"]},
}

PLAY_KINDS = frozenset({"roll", "move"})
# These start a new wait: for a bot, for the turn clock, and for the table to be abandoned.
PROGRESS_KINDS = PLAY_KINDS | {"seat", "start", "begin", "wake"}
# A push says all there is to say about these, so no page is redrawn and no other row changes.
QUIET_KINDS = PLAY_KINDS | {"seed", "wake", "react"}
