"""The moves that a player can tap, and the steps from which a browser collects a longer turn."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import Step, TwoSidedPresenter
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import GameFailed, Guard

from .scene import motions_of, moved_spots, shown_motions, spots_of

# A turn can have many thousands of ways through it. So its player's browser is given two steps at a
# time, and the second only until there are about this many offers.
MOST_LISTED = 150

Offer = dict[str, Any]
"""docs/contributors/protocol.md lists the keys."""


def first_offers(setup: Setup, position: Any) -> list[Offer]:
    """What the seat on turn can tap. A move of one tap has its motions, to be shown at once."""
    steps = list(setup.presenter.steps(position))
    offers = _offers(setup, position.turn, position, steps)
    for step, offer in zip(steps, offers, strict=True):
        if step.then is None:
            # If the game cannot play this move, only someone who chooses it is refused.
            with suppress(GameFailed), Guard(setup.game.name):
                played = refereeing.act(setup.turns, position, step.action)
                offer["motions"] = motions_of(setup, played)
    return offers


def offers_after(setup: Setup, position: Any, taken: Sequence[int]) -> list[Offer]:
    """Two steps ahead. `taken` holds the index of each step that the player has made so far."""
    seat, state = position.turn, position
    for index in taken:
        steps = list(setup.presenter.steps(state))
        if index >= len(steps) or (state := steps[index].then) is None:
            raise Refused("illegal_action")
    steps = list(setup.presenter.steps(state))
    offers = _offers(setup, seat, state, steps)
    listed = len(offers)
    for step, offer in zip(steps, offers, strict=True):
        if step.then is not None and listed < MOST_LISTED:
            offer["next"] = _offers(setup, seat, step.then, list(setup.presenter.steps(step.then)))
            listed += len(offer["next"])
    return offers


def _offers(setup: Setup, seat: int, state: Any, steps: list[Step]) -> list[Offer]:
    offers = [_offer(setup, seat, step) for step in steps]
    if partial := [pair for pair in zip(steps, offers, strict=True) if pair[0].then is not None]:
        presenter, before = setup.presenter, spots_of(setup, state)
        for step, offer in partial:
            offer["changes"] = list(map(moved_spots, before, spots_of(setup, step.then)))
            offer["motions"] = shown_motions(step.motions)
            offer["scores"] = presenter.scores(step.then)
            offer["prompt"] = presenter.prompt(step.then)
            if isinstance(presenter, TwoSidedPresenter):
                offer["spent"] = presenter.spent_dice(step.then)
            if step.action is not None and not any(presenter.steps(step.then)):
                offer["next"] = []
    return offers


def _offer(setup: Setup, seat: int, step: Step) -> Offer:
    offer = {
        "seat": seat if step.seat is None else step.seat,
        "pieces": step.keys,
        "to": step.to,
        "label": step.label,
    }
    if step.action is not None:
        offer["action"] = setup.turns.write(step.action)
    optional = ("origin", "target", "brief", "remark")
    return offer | {name: value for name in optional if (value := getattr(step, name))}


def has_steps(offers: list[Offer]) -> bool:
    return any("changes" in offer for offer in offers)


def whole_turns(setup: Setup, position: Any) -> list[Offer]:
    """A button for each whole turn, for a page that has no script to collect steps."""
    return [
        {"action": setup.turns.write(move), "label": setup.presenter.label(position, move)}
        for move in setup.turns.moves(position)
    ]
