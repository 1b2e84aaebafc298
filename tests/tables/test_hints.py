"""Hints, and which level plays a seat."""

import pytest

from board_arcade.four.game import FourInARow
from board_arcade.four.rules import Drop
from board_arcade.ludo.game import Ludo
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.play import add_bot_action
from board_arcade.matches.state import TableSettings
from tests.support.deciding import bots_choice
from tests.support.staging import Guest, awaits_choice, awaits_roll, is_over, stage, stored
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db


def ask(guest, match):
    return client_of(guest).post(path_of(match, "hint"), headers={"Accept": "application/json"})


@pytest.mark.parametrize("slug", ["ludo", "parchis"])
def test_a_hint_names_the_hard_bots_move_and_plays_nothing(slug):
    ana = Guest()
    match = stage(slug, [ana], until=awaits_choice, table_settings=TableSettings(level="easy"))
    game, setup, position = match.header.game, match.setup, match.position
    move = game.choose(setup, position, "hard")
    label, hint = setup.presenter.label(position, move), ask(ana, match).json()
    assert hint.pop("motions")[0]["piece"] == move.piece
    assert hint == {
        "after": match.actions,
        "action": f"move {move.origin}",
        "label": label,
        "text": f"{label}. {game.hint(setup, position)[1]}",
    }
    assert stored(match).actions == match.actions


def test_without_scripts_the_hint_is_on_the_table_page():
    ana = Guest()
    match = stage("ludo", [ana], until=awaits_choice)
    assert ask(ana, match).json()["text"] in client_of(ana).post(path_of(match, "hint")).text


@pytest.mark.parametrize(
    ("people", "until"),
    [
        (1, awaits_roll),
        (1, lambda match: awaits_choice(match, seat=1)),
        (1, is_over),
        (2, awaits_choice),
    ],
    ids=["before the roll", "on a bot's turn", "after the end", "against a person"],
)
def test_there_is_no_hint(people, until):
    guests = [Guest(name) for name in ("Ana", "Ben")[:people]]
    response = ask(guests[0], stage("ludo", guests, until=until))
    assert response.status_code == 409
    assert "alone with bots" in response.text


def test_a_hint_that_is_not_a_legal_move_is_not_shown(monkeypatch, logged_faults):
    monkeypatch.setattr(FourInARow, "hint", lambda *args: (Drop(7), "It is off the board."))
    ana = Guest()
    response = ask(ana, stage("four-in-a-row", [ana]))
    assert (response.status_code, "no hint this time" in response.text) == (409, True)
    assert logged_faults() == [ValueError]


def test_a_stranger_gets_no_hint():
    match = stage("ludo", [Guest()], until=awaits_choice, solo=False)
    assert ask(Guest(), match).status_code == 409


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_bots_play_at_the_tables_level_and_a_stand_in_at_normal(level, monkeypatch):
    asked, choose = set(), Ludo.choose

    def noting(game, setup, state, level):
        asked.add((state.turn, level))
        return choose(game, setup, state, level)

    monkeypatch.setattr(Ludo, "choose", noting)
    match = stored(
        stage(
            "ludo", [Guest("Ana")], seats=2, solo=False, table_settings=TableSettings(level=level)
        )
    )
    draft = Draft(match, frozenset(), 0)
    while not is_over(draft.match):
        add_bot_action(draft, bots_choice(draft.match))
    assert asked == {(0, "normal"), (1, level)}


def test_a_bots_card_names_any_level_but_the_usual_one():
    guest = Guest()
    for level, badge in (("hard", ">hard bot<"), ("normal", ">bot<")):
        page = (
            client_of(guest)
            .get(path_of(stage("ludo", [guest], table_settings=TableSettings(level=level))))
            .text
        )
        assert page.count(badge) == 3
