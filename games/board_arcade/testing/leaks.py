"""Checks that a game's views keep its secrets, and that nothing gets round them."""

from collections.abc import Iterator
from typing import Any

from django.template.loader import render_to_string

from board_arcade.display import offers
from board_arcade.display.match_view import Known, view_for
from board_arcade.display.scene import all_lines
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.hiding import Deal, seen_on_turn, seen_play, seen_state
from board_arcade.engine.contract.rules import Refused
from board_arcade.live.messages import encode
from board_arcade.matches import commands, deadlines
from board_arcade.matches.decide import decide
from board_arcade.matches.sight import position_for
from board_arcade.matches.state import NORMAL, Match
from board_arcade.tables.context import bare_context
from board_arcade.tables.hints import advice_in

from .playing import check_value
from .trials import Fault, Trial
from .twins import Script, Twin, Twins, play

SAMPLED_TEXTS = 6
SAMPLED_PLAYS = 2


def check_views(trial: Trial) -> None:
    rules = trial.setup.turns
    for match in trial.visit(trial.history[:-1]):
        state = match.position
        for seat in (None, *range(rules.seats)):
            check_value(view := seen_state(rules, state, seat))
            if getattr(view, "turn", None) != state.turn:
                raise Fault("A `view` must keep the state's `turn`, which everyone knows.")
        if rules.actions(seen_on_turn(rules, state)) != rules.actions(state):
            raise Fault(
                "`actions` must be the same for a state and for the `view` of its seat on turn. "
                "Otherwise that seat's buttons would tell it what it may not know."
            )


def check_secrets(trial: Trial) -> None:
    for viewer in (None, *range(trial.setup.seats)):
        twins = Twins(trial, viewer)
        found = [*_twins_by_deal(trial, twins), *_twins_by_play(trial, twins)]
        # One twin for each viewer keeps this quick, and every match tries others.
        for twin in trial.sample(found, 1):
            _compare(trial, twin, viewer)


def _who(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def _twins_by_deal(trial: Trial, twins: Twins) -> Iterator[Twin]:
    """A twin for each part of a deal that is not the viewer's. A part that has none is on show."""
    deals = [at for at, played in enumerate(twins.plays) if isinstance(played.action, Deal)]
    for at in trial.sample(deals, 1):
        trial.current, deal = trial.history[at + 1], twins.plays[at].action
        places = range(len(deal.cards))
        hands = [places[n * deal.each : (n + 1) * deal.each] for n in range(trial.setup.seats)]
        parts = {f"the hand of seat {n}": x for n, x in enumerate(hands) if n != twins.viewer}
        parts["the cards that are not dealt to a hand"] = places[len(hands) * deal.each :]
        unseen = [place for part in parts.values() for place in part]
        if twins.viewer is not None:
            _require_shown(twins, at, hands[twins.viewer], unseen)
        for name, part in parts.items():
            # With one other hand and no rest, a seat can work that hand out.
            if len({deal.cards[n] for n in part}) > 1 and (
                part not in hands or len(part) < len(unseen)
            ):
                yield _require_hidden(twins, at, part, unseen, name)


def _require_hidden(twins: Twins, at: int, part: range, unseen: list[int], name: str) -> Twin:
    # One action may fairly show a short hand, or all hands in a match that is about to end.
    must_last = 2 if len(part) > 2 and len(twins.plays) > at + 3 else 1
    when = "at the deal"
    for twin in twins.with_cards_swapped(at, part, unseen):
        if twin.lasts >= must_last:
            return twin
        when = "after the first move"
    raise Fault(
        f"`view` shows {_who(twins.viewer)} {name} {when}: no card there can change places with "
        "another unnoticed. Blank out every card that the viewer may not know."
    )


def _require_shown(twins: Twins, at: int, own: range, unseen: list[int]) -> None:
    """A seat's browser is sent its hand for the proof, so that must be no secret from the seat."""
    if twin := next(twins.with_cards_swapped(at, own, unseen), None):
        raise Fault(
            f"The `view` of {_who(twins.viewer)} is the same if {twin.difference}, so it does not "
            "show that seat's own hand. Give each seat its part of `hands`, or leave `each` at 0."
        )


def _twins_by_play(trial: Trial, twins: Twins) -> Iterator[Twin]:
    rules, viewer = trial.setup.turns, twins.viewer
    unshown = [n for n, x in enumerate(twins.plays) if seen_play(rules, x, viewer).action is None]
    for at in trial.sample(unshown, SAMPLED_PLAYS):
        if twin := twins.with_another_play(at):
            yield twin


def _compare(trial: Trial, twin: Twin, viewer: int | None) -> None:
    """Compares them where they first differ, and at the viewer's last turn before that shows."""
    alike = range(twin.differs_at + 1, len(twin.scripts[0]) + 1)
    own_turns = [count for count in alike if trial.history[count].position.turn == viewer]
    texts = trial.sample(trial.actions, SAMPLED_TEXTS)
    for count in {alike[0], (own_turns or alike)[-1]}:
        trial.current = trial.history[count]
        ours, theirs = (_all_that_reaches(trial, x[:count], viewer, texts) for x in twin.scripts)
        for path, given in ours.items():
            if theirs.get(path) != given:
                raise Fault(
                    f"The game leaks to {_who(viewer)}: {path} changes if at action "
                    f"{twin.differs_at + 1} {twin.difference}, though their `view` does not. "
                    "Keep nothing outside the state, and leave no secret inside a view."
                )


def _all_that_reaches(
    trial: Trial, script: Script, viewer: int | None, texts: list[str]
) -> dict[str, str]:
    """Plays the script anew, so that whatever the game's objects remember is of this match."""
    states = [trial.history[0], *play(trial, script)]
    before, match = states[-2:]
    person = None if viewer is None else match.person_in(viewer)
    players = frozenset({person.player} if person else ())
    last = seen_play(match.setup.turns, match.recent[-1].played, None)
    page = {"table": bare_context(match, players, {}), "csrf_token": "unused"}
    given: dict[str, Any] = {
        "the whole state": view_for(match, players, 0),
        "a push or a poll": view_for(match, players, 0, Known(before.version, before.actions)),
        "the page": render_to_string("board_arcade/table/play/play.html", page),
        "the whole log": all_lines(states, players),
        "a list of tables": match.setup.presenter.scores(position_for(match, players)),
        "the time of the next action": deadlines.automatic_at(match),
        "the pause after a play": match.setup.presenter.beats(last),
        "a refusal": [_refusal(match, players, text) for text in texts],
    }
    if match.position.turn == viewer and refereeing.awaited(match.offered) != "roll":
        given |= _for_the_seat_on_turn(match)
    return {path: encode({path: each}) for path, each in given.items()}


def _for_the_seat_on_turn(match: Match) -> dict[str, Any]:
    setup, view = match.setup, seen_on_turn(match.setup.turns, match.position)
    levels = setup.game.levels or [NORMAL] if len(match.offered) > 1 else []
    return {
        "the steps of a turn": offers.offers_after(setup, view, []),
        "the buttons without scripts": offers.whole_turns(setup, view),
        "the hint": advice_in(match) if setup.game.levels else None,
        "a bot's move": [repr(setup.game.choose(setup, view, level)) for level in levels],
    }


def _refusal(match: Match, players: frozenset[str], text: str) -> tuple[str, str] | None:
    try:
        decide(match, commands.Move(match.actions, text), players, 0)
    except Refused as refusal:
        return refusal.code, str(refusal.message)
    return None
