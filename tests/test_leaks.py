"""The manual's game with hidden hands, and the leaks that `check_game` finds in broken ones."""

from dataclasses import dataclass, field
from pathlib import Path

import pytest

from board_arcade.dominoes.game import Dominoes
from board_arcade.dominoes.rules import DominoRules
from board_arcade.engine.contract.hiding import seen_play
from board_arcade.games import Deal, HiddenRules, Played, Presenter, Result, Roll
from board_arcade.results import finished_matches
from board_arcade.testing import check_game
from tests.pig.game import Pig
from tests.support.listings import set_listing
from tests.support.manual import defined_in, example
from tests.support.visiting import press

PAGE = "game-authors/hidden-hands.md"


@pytest.fixture(autouse=True)
def printed(settings, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "pig"]
    return defined_in(PAGE, "tricks.py")


@pytest.fixture
def broken(printed):
    """Tricks, with these members in its rules, its presenter and its game."""

    def broken(rules=None, presenter=None, **members):
        own_rules = type("Rules", (printed["TricksRules"],), rules or {})
        own_presenter = type("Presenter", (printed["TricksPresenter"],), presenter or {})
        members |= {
            "rules": lambda self, setup: own_rules(setup.seats),
            "presenter": lambda self, setup: own_presenter(setup.rules),
        }
        return type("Broken", (printed["Tricks"],), members)

    return broken


def test_tricks_keeps_the_contract(printed):
    assert check_game(printed["Tricks"]) is None


@pytest.mark.django_db
def test_tricks_is_played_as_printed_and_shows_only_the_players_hand(
    client, settings, monkeypatch, tmp_path
):
    (tmp_path / "tricks.py").write_text(example(PAGE, "tricks.py"))
    monkeypatch.syspath_prepend(tmp_path)
    settings.BOARD_ARCADE = {"GAMES": ["tricks.Tricks"]}
    set_listing("tricks", title="Tricks", game="tricks")
    page = press(client, client.post("/games/tricks/play/", follow=True), "roll")
    own, *others = page.context["table"]["view"]["positions"]
    assert ("?" in own, others) == (False, ["0 won. ? ? ?"] * 2)
    while not finished_matches():
        page = press(client, page, "move", "continue")
    assert "Check the deal" in page.text


def test_a_view_that_hides_nothing_is_caught(broken):
    with pytest.raises(AssertionError, match="`view` shows a spectator the hand of seat 0"):
        check_game(broken({"view": lambda self, state, seat: state}))


def test_a_view_that_shows_one_neighbours_hand_is_caught(broken):
    def view(self, state, seat):
        shown = () if seat is None else (seat, (seat + 1) % self.seats)
        hands = (x if n in shown else (None,) * len(x) for n, x in enumerate(state.hands))
        return state._replace(hands=tuple(hands))

    with pytest.raises(AssertionError, match="`view` shows seat 0 the hand of seat 1"):
        check_game(broken({"view": view}))


def test_a_view_that_hides_nothing_is_caught_however_the_cards_are_dealt(broken, printed):
    def deal(self, state, hands, rest):
        hands = [rest[seat : 3 * self.seats : self.seats] for seat in range(self.seats)]
        return printed["TricksRules"].deal(self, state, hands, ())

    def actions(self, state):
        return list(state.hands[state.turn]) if state.hands else [Deal(printed["CARDS"])]

    own_way = {"deal": deal, "actions": actions}
    assert check_game(broken(own_way), matches=1) is None
    with pytest.raises(AssertionError, match="`view` shows a spectator the cards"):
        check_game(broken(own_way | {"view": lambda self, state, seat: state}), matches=1)


def test_a_view_that_stops_hiding_after_the_deal_is_caught(broken, printed):
    def view(self, state, seat):
        is_fresh = not (state.table or any(state.tricks))
        return printed["TricksRules"].view(self, state, seat) if is_fresh else state

    with pytest.raises(AssertionError, match="the hand of seat 0 after the first move"):
        check_game(broken({"view": view}), matches=1)


def test_a_hand_that_goes_to_another_seat_is_caught(broken, printed):
    def deal(self, state, hands, rest):
        return printed["TricksRules"].deal(self, state, hands[::-1], rest)

    with pytest.raises(AssertionError, match="does not show that seat's own hand"):
        check_game(broken({"deal": deal}), matches=1)


def test_a_view_that_forgets_to_blank_the_stock_is_caught():
    class Careless(Dominoes):
        def rules(self, setup):
            class Rules(DominoRules):
                def view(self, state, seat):
                    return super().view(state, seat)._replace(stock=state.stock)

            return Rules(setup.seats)

    with pytest.raises(AssertionError, match="the cards that are not dealt to a hand"):
        check_game(Careless, matches=1)


def remembering(printed):
    def deal(self, state, hands, rest):
        self.dealt = sum(hands, ()) + rest
        return printed["TricksRules"].deal(self, state, hands, rest)

    return {"deal": deal, "dealt": ()}


def test_a_presenter_that_reads_what_the_rules_remember_is_caught(broken, printed):
    peeking = {"caption": lambda self, state: " ".join(self.rules.dealt)}
    with pytest.raises(AssertionError, match="leaks to a spectator: the whole state changes"):
        check_game(broken(remembering(printed), peeking))


def test_a_pause_that_tells_of_a_hidden_card_is_caught(broken, printed):
    peeking = {"beats": lambda self, played: hash(tuple(map(int, self.rules.dealt))) % 997}
    with pytest.raises(AssertionError, match="the pause after a play changes"):
        check_game(broken(remembering(printed), peeking))


def test_a_bot_that_cheats_is_caught(broken, printed):
    def choose(self, setup, state, level):
        hand = state.hands[state.turn]
        return hand[hash(tuple(map(int, setup.rules.dealt))) % len(hand)]

    with pytest.raises(AssertionError, match="a bot's move changes"):
        check_game(broken(remembering(printed), choose=choose))


def test_buttons_that_depend_on_another_hand_are_caught(broken, printed):
    def actions(self, state):
        offered = printed["TricksRules"].actions(self, state)
        return offered[::-1] if 12 in sum(state.hands, ()) else offered

    with pytest.raises(AssertionError, match="`actions` must be the same for a state and for"):
        check_game(broken({"actions": actions}))


@dataclass(frozen=True)
class Cups:
    """Each seat throws a die under a cup, and then the higher wins."""

    turn: int
    faces: tuple[int | None, ...] = ()
    truth: tuple[int, ...] = field(default=(), compare=False)


class CupRules(HiddenRules):
    dice = 1

    def start(self, turn):
        return Cups(turn)

    def view(self, state, seat):
        return Cups(state.turn, (None,) * len(state.faces), state.faces)

    def actions(self, state):
        return ["lift"] if len(state.faces) == 2 else [Roll()]

    def roll(self, state, faces):
        return Cups(1 - state.turn, state.faces + faces), ("rolled", *faces)

    def act(self, state, action):
        return Cups(state.turn, (*state.faces, 0)), ()

    def result(self, state):
        return Result((1, 2)) if len(state.faces) == 3 else None


class CupPresenter(Presenter):
    def narrate(self, played, names):
        return f"{names[played.seat]}: {played.faces} {played.events}"

    def positions(self, state):
        return [str(len(state.faces))] * 2


class UnderCups(Pig):
    seat_counts = (2,)

    def rules(self, setup):
        return CupRules(2)

    def presenter(self, setup):
        return CupPresenter(setup.rules)


def test_by_default_only_its_own_seat_is_shown_a_play_and_nobody_its_events():
    rules = CupRules(2)
    played = Played(0, Roll(), (5,), ("rolled", 5), Cups(0), Cups(1, (5,)))
    assert seen_play(rules, played, 0)[:4] == (0, Roll(), (5,), ())
    assert (
        seen_play(rules, played, 1)[:4] == seen_play(rules, played, None)[:4] == (0, None, (), ())
    )
    assert check_game(UnderCups) is None


def test_a_secret_that_is_left_inside_a_view_is_caught(monkeypatch):
    monkeypatch.setattr(CupPresenter, "caption", lambda self, state: str(state.truth))
    with pytest.raises(AssertionError, match="The game leaks to a spectator"):
        check_game(UnderCups)
