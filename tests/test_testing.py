"""`check_game` accepts sound games, and says what is wrong with each of many broken ones."""

import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest
from django.conf import settings as django_settings
from django.test import override_settings

from board_arcade.display.offers import first_offers
from board_arcade.engine.contract.game import BoardGame, Option, Side
from board_arcade.engine.contract.presenter import Area, Mark, Motion, Piece, Presenter, Step
from board_arcade.engine.contract.rules import BadSetup, Illegal, Result, Roll, TurnRules
from board_arcade.games import Deal, Reroll, Text
from board_arcade.testing import check_game, playing, setups, steps
from tests.pig.game import SIDES, Pig
from tests.sprint.game import Sprint
from tests.support.flips import Flips
from tests.support.servers import ROOT
from tests.support.stones import Stones

GOAL = 4
STRAY = Motion("leave", 0, "b", [])


class State(NamedTuple):
    turn: int
    places: tuple[int, ...] = (0, 0)


class Halfway(NamedTuple):
    turn: int
    places: tuple[int, ...]
    stage: int = 1


class WalkRules(TurnRules):
    """Walk one square or, from the start, two. Or roll, and walk one for an even face."""

    dice = 1

    def start(self, turn):
        return State(turn)

    def actions(self, state):
        return [Roll(), 1] if state.places[state.turn] else [Roll(), 1, 2]

    def act(self, state, action):
        places = (at + action * (seat == state.turn) for seat, at in enumerate(state.places))
        return State(1 - state.turn, tuple(places)), ()

    def roll(self, state, faces):
        return WalkRules.act(self, state, 1 - faces[0] % 2)

    def result(self, state):
        if GOAL in state.places:
            return Result(tuple(1 if at == GOAL else 2 for at in state.places))
        return None


class WalkPresenter(Presenter):
    template = "sprint/board.html"

    def art(self):
        return {"steps": []}

    def narrate(self, played, names):
        return f"{names[played.seat]} played."

    def label(self, state, action):
        return f"Walk {action}"

    def positions(self, state):
        return list(map(str, state.places))

    def prompt(self, state):
        return "Walk on."

    def pieces(self, state):
        return [Piece(seat, "a", 100 * at, 100 * seat) for seat, at in enumerate(state.places)]

    def steps(self, state):
        if isinstance(state, Halfway):
            return [Step("One more", 2)]
        if state.places[state.turn]:
            return [Step("One", 1, ["a"])]
        return [Step("One", 1, ["a"], then=Halfway(*state))]


class Walk(Pig):
    name = "walk"
    seat_counts = (2,)
    levels = {"normal": "Normal", "hard": "Hard"}
    Rules, Presenter = WalkRules, WalkPresenter

    def rules(self, setup):
        return self.Rules(setup.seats)

    def presenter(self, setup):
        return self.Presenter(setup.rules)

    def choose(self, setup, state, level):
        return 1

    def hint(self, setup, state):
        return Roll(), "Try your luck."


def game(**members):
    return type("Broken", (Walk,), members)


def rules(**members):
    return game(Rules=type("BrokenRules", (WalkRules,), members))


def presenter(**members):
    return game(Presenter=type("BrokenPresenter", (WalkPresenter,), members))


def gives(value):
    return lambda *arguments: value


def raises(error):
    def method(*arguments):
        raise error

    return method


def counts_up(make):
    numbers = count()
    return lambda *arguments: make(next(numbers))


def ends_with(result):
    return rules(result=lambda self, state: result if GOAL in state.places else None)


def with_steps(first, later=()):
    """Beside the sound steps, `first(state)` starts a turn, and `later` follow a stage 2."""

    def listed(self, state):
        if isinstance(state, Halfway):
            return later if state.stage == 2 else WalkPresenter.steps(self, state)
        return [*WalkPresenter.steps(self, state), first(state)]

    return presenter(steps=listed)


def holding(throw):
    """Each first move leads to `throw`."""

    def actions(self, state):
        return [throw] if any(state.places) else [1, 2]

    return rules(dice=2, holds_dice=True, actions=actions)


def moving(kind, path):
    return presenter(motions=lambda self, played: [Motion(kind, played.seat, "a", path)])


def stepping(step):
    return presenter(steps=lambda self, state: map(step, self.rules.moves(state)))


@dataclass(unsafe_hash=True)
class Mutable:
    turn: int
    places: tuple[int, ...] = (0, 0)


class ComparedByIdentity:
    turn = 0


class Holding(NamedTuple):
    turn: int
    places: tuple[int, ...] = (0, 0)
    part: object = ComparedByIdentity()


def change_in_place(self, state, action):
    state.places = (9, 9)
    return state, ()


class Remembering(WalkRules):
    """Once one match has ended, the next starts near the goal."""

    has_ended = False

    def start(self, turn):
        return State(turn, (GOAL - 1,) * 2) if self.has_ended else State(turn)

    def result(self, state):
        self.has_ended |= GOAL in state.places
        return super().result(state)


@pytest.fixture(scope="module", autouse=True)
def _example_apps():
    apps = [*django_settings.INSTALLED_APPS, "tests.pig", "tests.sprint"]
    with override_settings(INSTALLED_APPS=apps):
        yield


@pytest.mark.parametrize("sound", [Walk, Walk(), Sprint, Stones, Flips])
def test_a_sound_game_passes_without_a_database_or_a_place_in_the_setting(sound):
    assert check_game(sound, matches=1) is None


def test_the_released_relay_passes_once_it_has_the_files_that_it_names(
    settings, monkeypatch, tmp_path
):
    monkeypatch.syspath_prepend(ROOT / "tests/releases/0.1/host")
    # Other tests import today's Sprint under the same name as the released one.
    with patch.dict(sys.modules):
        for name in ("sprint", "sprint.game", "sprint.rules"):
            sys.modules.pop(name, None)
        from relay.game import Relay

    with pytest.raises(AssertionError, match=r"`stylesheet` names .*'relay/track\.css'"):
        check_game(Relay, matches=1)
    for name in ("track.css", "poster.png"):
        (tmp_path / name).touch()
    settings.STATICFILES_DIRS = [*settings.STATICFILES_DIRS, ("relay", tmp_path)]
    check_game(Relay)


def test_the_default_prompt_keeps_a_steps_own_state_from_the_rules():
    def actions(self, state):
        assert not isinstance(state, Halfway)
        return WalkRules.actions(self, state)

    strict = rules(actions=actions)
    strict.Presenter = type("Plain", (WalkPresenter,), {"prompt": Presenter.prompt})
    check_game(strict, matches=1)
    (offer,) = first_offers(strict().set_up({}, 2), State(0))
    assert offer["prompt"] == "Your turn. Choose a move."


def test_a_race_may_have_a_bot_that_plays_by_chance():
    chance = Random(0)

    class Careless(Sprint):
        def choose(self, setup, state, level):
            return chance.choice(state.moves)

    assert check_game(Careless) is None


BROKEN = [
    # Setting up.
    (object, "must subclass `BoardGame`"),
    (game(name=""), "Give the game a `name`"),
    (game(levels={"hard": "Hard"}), "Add 'normal' to `levels`"),
    (game(options=(Option("size", "Size", choices={"s": "S"}),)), "default of the option 'size'"),
    (game(rules=raises(BadSetup("No."))), "must accept the default options"),
    (game(rules=raises(KeyError("size"))), "KeyError('size') was raised while setting the game up"),
    (game(rules=gives(WalkRules(3))), "made with `setup.seats`"),
    (game(presenter=gives(None)), "must return your `Presenter`"),
    (game(seat_counts=(7,)), "must be from 1 to 6"),
    (game(usual_seats=3), "`usual_seats` must be one of the `seat_counts`"),
    (game(title=gives(None)), "`title` must give some text"),
    (game(sides=gives(SIDES)), "one side for each seat, not 6"),
    (game(sides=gives([Side("red", "star", "Red")] * 2)), "shape must be one of"),
    (game(sides=gives([Side("pink", "circle", "Pink")] * 2)), "colour must be one of"),
    (game(sides=gives([Side("red", "circle", "Red")] * 2)), "are each a red circle"),
    (rules(teams=gives(((0, 2),))), "`teams` must name real seats"),
    (rules(start=gives(State(0))), "`start(1)` must give a state whose `turn` is 1"),
    (rules(result=gives(Result((1, 2)))), "`result` must be None for the state that `start`"),
    # What would be drawn wrongly, with no error at a table.
    (moving("hop", [(0, 0)]), "The kind of Motion(kind='hop'"),
    (moving("walk", [3, 4]), "must be a list of (x, y) points"),
    (moving("walk", [(590, 590)]), "ends away from its piece"),
    (presenter(art=gives({"stpes": []})), "uses `art.steps`, but `art` gives only ['stpes']"),
    (rules(tally=gives({"hops": 1})), "`tally` counts 'hops'. Give it a heading"),
    (presenter(pieces=gives([Piece(0, "a", 0, 0, label="Runner")])), "does not fit on it"),
    (presenter(pieces=gives([Piece(0, "a", 0, 0, picture="pawn")])), "an element with that id"),
    (presenter(lettering=gives([Text(7, 0, 0)])), "its words as text"),
    (presenter(lettering=gives([Text("a", 0, 0), Text("b", 0, 0)])), "in the same place"),
    (presenter(lettering=gives([Text("a", 0, 0, align="left")])), "The `align` of"),
    (stepping(lambda n: Step(f"Walk {n} " + "very " * 9, n)), "does not fit on a button"),
    (stepping(lambda n: Step(f"Walk {n}", n, target=Area(0, 0, 9, 9))), "the same tap area"),
    (
        with_steps(
            lambda state: Step("Go", to=(9, 9), then=Halfway(*state, 2)),
            [Step(n, 1, to=(9, 9), then=Halfway(0, (0, 0), 3)) for n in "ab"],
        ),
        "the same tap area",
    ),
    (stepping(lambda n: Step(f"Walk {n}", n, to=5 * n)), "needs an (x, y) point as its `to`"),
    (stepping(lambda n: Step(f"Walk {n}", n, board_only=True)), "give it `keys`, `to` or"),
    (holding(Roll(1)), "must lead to a `Reroll`"),
    (holding(Reroll(1)), "Give `Reroll` the faces that are `kept`"),
    (rules(actions=gives([Reroll(1), 1])), "A `Reroll` plays itself"),
    (rules(actions=gives([Reroll(1, (2,))])), "no more than `dice` in all"),
    (rules(actions=gives([Deal(("a",))])), "needs `HiddenRules` with a `deal` method"),
    # States and purity.
    (rules(start=lambda self, turn: State(turn, [0, 0])), "unhashable type: 'list'"),
    (rules(start=lambda self, turn: ComparedByIdentity()), "two states that are not equal"),
    (rules(start=lambda self, turn: Holding(turn)), "A copy of a state must equal it"),
    (rules(act=gives((State(0, [0, 0]), ()))), "must be an immutable value"),
    (
        rules(start=lambda self, turn: Mutable(turn), act=change_in_place, roll=change_in_place),
        "changed the state that it was given",
    ),
    (rules(act=counts_up(lambda n: (State(0), (n,)))), "The same action gave another outcome"),
    (rules(act=gives(State(0))), "must return a pair"),
    (rules(act=gives((State(2), ()))), "`turn` must be a seat from 0 to 1"),
    (rules(act=raises(ZeroDivisionError())), "ZeroDivisionError() was raised while playing"),
    # Actions and results.
    (rules(result=gives(None)), "did not end within 100 actions"),
    (rules(actions=gives([])), "`actions` is empty, but `result` is None"),
    (rules(actions=gives({1})), "must return a list or a tuple"),
    (rules(actions=counts_up(lambda n: [n])), "two different lists for one state"),
    (rules(actions=gives([Roll(), Roll()])), "only one `Roll`"),
    (rules(dice=0), "the rules' `dice` is 0"),
    (rules(actions=gives([Roll(1, (2,))])), "one real seat for each die"),
    (rules(roll=TurnRules.roll), "need a `roll` method"),
    (ends_with((1, 2)), "must give a `Result` or None"),
    (ends_with(Result((0, 1))), "each seat a place, from 1, not (0, 1)"),
    (ends_with(Result((1,))), "each seat a place, from 1, not (1,)"),
    (ends_with(Result((1, 2), (1.5, 0))), "a whole number as its score"),
    (rules(tally=gives({"luck": 0.5})), "`tally` must give whole numbers"),
    # Notation and records.
    (rules(write=lambda self, action: f"Walk {action}"), "lower case with single spaces"),
    (rules(write=lambda self, action: f"roll {action}"), "records reserve the words"),
    (rules(write=lambda self, action: f"bot {action}"), "records reserve the words"),
    (rules(write=lambda self, action: str(action) * 501), "501 characters. Tables accept 500"),
    (rules(write=gives("walk")), "'walk' for two of the actions"),
    (rules(read=raises(Illegal())), "which `write` gave for a legal action"),
    (rules(read=gives(1)), "must turn '2' back into 2, not 1"),
    (rules(read=lambda self, state, text: int(text)), "must raise `Illegal` for '', not ValueE"),
    (
        rules(read=lambda self, state, text: {"1": 1, "2": 2}.get(text, 3)),
        "`read` accepted '', which is not legal here",
    ),
    (game(Rules=Remembering), "record does not verify"),
    (rules(trace=gives({"seen": {1}})), "`trace` must give only what JSON can hold"),
    # Drawing and describing.
    (presenter(template="walk/board.html"), "`template` needs the template 'walk/board.html'"),
    (presenter(overlay="walk/front.html"), "`overlay` needs the template 'walk/front.html'"),
    (presenter(template=""), "needs a `template` for the board"),
    (presenter(facing=gives("left")), "`facing` must give a number"),
    (presenter(pieces=gives([Piece(2, "a", 0, 0)])), "a seat that is not there"),
    (presenter(pieces=gives([Piece(0, (1, 2), 0, 0)])), "a whole number or a string as its key"),
    (presenter(width=350), "outside the view box, which is 350 by 600"),
    (presenter(pieces=gives([Piece(0, 1, 0, 0), Piece(0, "1", 9, 9)])), "the key of another"),
    (presenter(marks=gives([Mark("line", 0, ["b"])])), "names the piece 'b'"),
    (presenter(motions=gives([Motion("glide", 0, "b", [(0, 0)])])), "names the piece 'b'"),
    (presenter(motions=gives([STRAY])), "names the piece 'b'"),
    (presenter(motions=gives([Motion("glide", 0, "a", [(0, 0, 1)])])), "list of (x, y) points"),
    (presenter(marks=gives([Mark("line", 0, [])])), "must name some pieces"),
    (presenter(marks=gives([Mark("ring", 0, ["a"])])), "be of a kind in"),
    (presenter(beats=gives(-1)), "`beats` must give a number"),
    (presenter(positions=gives(["Here"])), "`positions` must give a list with text for each"),
    (presenter(positions=gives(["", ""])), "`positions` must give some text"),
    (presenter(scores=gives("12")), "`scores` must give a list"),
    (presenter(narrate=gives(None)), "`narrate` must give some text, not None"),
    (presenter(narrate=raises(IndexError())), "was raised while drawing and describing"),
    (presenter(prompt=gives("")), "`prompt` must give some text"),
    (presenter(how_to=gives(["Walk."])), "`how_to` must give some text"),
    (presenter(outcome=gives(3)), "`outcome` must give some text"),
    (presenter(caption=gives({1})), "only text, numbers and lists"),
    (presenter(illustrations=gives({"far": State(0, (9, 0))})), "outside the view box"),
    (game(cover=gives("walk/cover.svg")), "`cover` names the static file 'walk/cover.svg'"),
    (game(poster=gives("walk/cover.png")), "`poster` names the static file"),
    (game(stylesheet="walk/board.css"), "`stylesheet` names the static file"),
    (game(guide=gives("walk/guide.html")), "`guide` needs the template 'walk/guide.html'"),
    (game(typical_minutes=gives("five")), "`typical_minutes` must give a number"),
    # Steps.
    (presenter(label=gives("Walk")), "`label` is 'Walk' for 2 buttons"),
    (presenter(steps=gives([Step("One", 1)])), "No `steps` lead to the legal action '2'"),
    (with_steps(gives(Step("One", 1))), "`Step.label` is 'One' for 2 buttons"),
    (with_steps(gives(Step("Odd", 1, ["b"]))), "The step 'Odd' names the piece 'b'"),
    (with_steps(gives(Step("Odd", 1, to=(700, 0)))), "The step 'Odd' is outside the view box"),
    (with_steps(gives(Step("Odd", 1, target=Area(0, 590, 9, 90)))), "'Odd' is outside the view"),
    (with_steps(gives(Step("Odd"))), "'Odd' needs an `action`, a `then`, or both"),
    (with_steps(gives(Step("Odd", 3))), "'Odd' leads to 3, which is not legal"),
    (with_steps(gives(Step("Odd", Roll()))), "The step 'Odd' rolls"),
    (with_steps(gives(Step("Odd", then=[]))), "an immutable value as its `then`"),
    (with_steps(lambda state: Step("Odd", then=Halfway(*state, 2))), "'Odd' is a dead end"),
    (
        with_steps(
            gives(Step("Odd", then=Halfway(0, (0, 0), 2))),
            [Step("Again", then=Halfway(0, (0, 0), 2))],
        ),
        "'Odd' is a dead end",
    ),
    (
        with_steps(gives(Step("Odd", 1, then=Halfway(0, (0,), 2)))),
        "`scores` must give text for each seat, also for a step's `then`",
    ),
    (
        with_steps(lambda state: Step("Odd", 1, then=Halfway(*state, 2), motions=[STRAY])),
        "names the piece 'b'",
    ),
    # Bots and hints.
    (game(choose=BoardGame.choose), "needs `choose` for its bots"),
    (game(choose=gives(None)), "the level 'normal' chose None, which is not one of the `actions`"),
    (
        game(choose=lambda self, setup, state, level: 3 if level == "hard" else 1),
        "the level 'hard' chose 3, which is not one",
    ),
    (game(choose=counts_up(lambda n: 1 if n < 4 else Roll())), "chose 1 and then Roll("),
    (game(hint=gives(1)), "`hint` must give an action and a sentence"),
    (game(hint=gives((3, "Leap."))), "`hint` chose 3, which is not one"),
    (game(hint=gives((1, ""))), "`hint` must give some text"),
]


@pytest.mark.parametrize(("broken", "advice"), BROKEN, ids=[advice for _, advice in BROKEN])
def test_a_broken_game_is_told_what_to_mend(broken, advice, monkeypatch):
    monkeypatch.setattr(playing, "LONGEST_MATCH", 100)
    with pytest.raises(AssertionError, match=re.escape(advice) + r"(.|\n)*\nWhere: game "):
        check_game(broken, matches=1)


def test_a_piece_may_appear_and_leave_within_one_play():
    motions = [Motion("drop", 0, "b", [(0, 0), (0, 9)]), Motion("leave", 0, "b", [])]
    assert check_game(presenter(motions=gives(motions)), matches=1) is None


def test_a_turn_with_endless_steps_is_followed_only_so_far(monkeypatch):
    monkeypatch.setattr(steps, "MOST_STATES", 10)

    def deeper(self, state):
        return [Step("On", 1, then=Halfway(*state[:2], getattr(state, "stage", 0) + 1))]

    assert check_game(presenter(steps=deeper), matches=1) is None


def failure(broken, **arguments):
    with pytest.raises(AssertionError) as caught:
        check_game(broken, **arguments)
    return caught.value


def test_a_failure_gives_its_place_and_cause_and_is_the_same_every_time():
    def narrate(self, played, names):
        return f"{1 / (GOAL - max(played.after.places))}"

    broken = presenter(narrate=narrate)
    broken.options = (Option("rain", "Rain"),)
    error = failure(broken, seed=7)
    assert isinstance(error.__cause__, ZeroDivisionError)
    assert re.search(
        r"\nWhere: game 'walk', options \{'rain': False\}, 2 seats, seed 7, match 1, first turn \d"
        r"\nActions so far \(\d+\): .*\d\nState: State\(turn=\d, places=\(.*4.*\)\)$",
        str(error),
    )
    assert str(failure(broken, seed=7)) == str(error)
    assert str(failure(broken, seed=8)).replace("seed 8", "seed 7") != str(error)


def test_a_long_list_of_actions_is_cut_to_its_end(monkeypatch):
    monkeypatch.setattr(playing, "LONGEST_MATCH", 100)
    error = failure(rules(result=gives(None), actions=gives([1])))
    assert f"Actions so far (100): ...{', 1' * 12}\n" in str(error)


def test_every_valid_combination_is_set_up():
    def picky(self, setup):
        if setup.options["rain"] and setup.seats == 3:
            raise BadSetup("Three do not walk in the rain.")
        return WalkRules(setup.seats)

    rainy = game(options=(Option("rain", "Rain"),), seat_counts=(2, 3), rules=picky)()
    found = [(setup.options["rain"], setup.seats) for setup in setups.every_setup(rainy, 0)]
    assert found == [(False, 2), (False, 3), (True, 2)]


def test_of_too_many_combinations_each_option_is_still_tried_alone():
    names = [f"switch {number}" for number in range(40)]
    found = setups.every_setup(game(options=[Option(name, name) for name in names])(), 0)
    switched_on = [[name for name in names if setup.options[name]] for setup in found]
    assert switched_on[:41] == [[], *([name] for name in names)]
    assert len(found) == setups.MOST_COMBINATIONS


def test_no_matches_is_not_a_pass():
    with pytest.raises(ValueError, match="at least one match"):
        check_game(Walk, matches=0)


def test_it_checks_under_optimisation_and_without_test_libraries():
    script = """
import sys, django
sys.modules.update(pytest=None, hypothesis=None)
django.setup()
from board_arcade.testing import check_game
from tests.pig.game import Pig
check_game(type("Broken", (Pig,), {"choose": lambda *arguments: "run"}))
"""
    done = subprocess.run(
        [sys.executable, "-O", "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert "AssertionError: `choose` at the level 'normal' chose 'run'" in done.stderr
