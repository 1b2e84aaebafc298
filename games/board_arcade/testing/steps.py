"""Checks that taps and buttons lead to all of the legal actions, and to nothing else."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from board_arcade.display.offers import prompt_after_step
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.hiding import seen_on_turn
from board_arcade.engine.contract.presenter import Step, Words
from board_arcade.engine.contract.rules import Reroll, Roll

from .drawing import check_motions, check_pieces, is_point, require_pieces
from .trials import Fault, require_words

# A turn with more part-way states than this is followed only so far.
MOST_STATES = 300
LONGEST_BUTTON = 40


def check_steps(setup: Setup, position: Any) -> None:
    rules, presenter = setup.turns, setup.presenter
    if not (moves := rules.moves(position)):
        return
    view = seen_on_turn(rules, position)
    _check_labels(setup, [presenter.label(view, move) for move in moves], "label")
    if rules.holds_dice:
        _check_keeps(rules, position, moves)
    steps, is_whole = _explore(setup, view)
    wanted = {rules.act(position, move)[0]: move for move in moves}
    ends = [step for own in steps.values() for step in own if step.action is not None]
    reached = {_state_after(setup, position, step) for step in ends}
    if not is_whole:
        return
    _check_ways_out(steps)
    for state, move in wanted.items():
        if state not in reached:
            raise Fault(f"No `steps` lead to the legal action {rules.write(move)!r}.")


def _check_keeps(rules: refereeing.AnyRules, position: Any, moves: list[Any]) -> None:
    ways: dict[tuple[int, ...], Any] = {}
    for move in moves:
        after = rules.act(position, move)[0]
        due, *others = refereeing.offered(rules, after) or [None]
        if isinstance(due, Reroll):
            if (other := ways.setdefault(tuple(sorted(due.kept)), move)) is not move:
                raise Fault(
                    f"{other!r} and {move!r} both lead to {due}, so the dice that are held cannot "
                    "tell them apart. Give `Reroll` the faces that are `kept`."
                )
        elif isinstance(due, Roll) and 0 < due.dice < rules.dice and not others:
            raise Fault(f"With `holds_dice`, {move!r} must lead to a `Reroll`, not to {due}.")


def _explore(setup: Setup, position: Any) -> tuple[dict[Any, list[Step]], bool]:
    """The steps of each state that the turn can pass through, and whether that is all of them."""
    steps: dict[Any, list[Step]] = {}
    names, waiting = {position: check_pieces(setup, position)}, [position]
    while waiting and len(steps) < MOST_STATES:
        state = waiting.pop()
        steps[state] = list(setup.presenter.steps(state))
        _check_labels(setup, [step.label for step in steps[state]], "Step.label")
        _check_taps(setup, steps[state])
        for step in steps[state]:
            seat = position.turn if step.seat is None else step.seat
            require_pieces(setup, names[state], seat, step.keys, _named(step))
            _check_places(setup, step)
            if step.then is None:
                if step.action is None:
                    raise Fault(f"{_named(step)} needs an `action`, a `then`, or both.")
                continue
            _require_hashable(step)
            if step.then not in names:
                names[step.then] = check_pieces(setup, step.then)
                _check_words(setup, step.then)
                waiting.append(step.then)
            check_motions(setup, step.motions, names[state], names[step.then])
    return steps, not waiting


def _named(step: Step) -> str:
    return f"The step {str(step.label)!r}"


def _check_labels(setup: Setup, labels: Iterable[Words], source: str) -> None:
    counts = Counter[str]()
    for label in labels:
        require_words(label, source)
        counts[str(label)] += 1
    for text, count in counts.items():
        if count > 1 and not setup.is_race:
            raise Fault(f"`{source}` is {text!r} for {count} buttons at once. Each needs its own.")


def _check_taps(setup: Setup, steps: list[Step]) -> None:
    if setup.is_race:
        return
    taps: dict[str, Step] = {}
    for step in steps:
        if len(str(step.brief or step.label)) > LONGEST_BUTTON and not step.board_only:
            raise Fault(
                f"{_named(step)} does not fit on a button. Give it a `brief` of at most "
                f"{LONGEST_BUTTON} characters."
            )
        start, end = step.origin or (step.seat, [*step.keys]), step.target or step.to
        if step.board_only and not (step.keys or end):
            raise Fault(f"{_named(step)} is `board_only`, so give it `keys`, `to` or `target`.")
        other = taps.setdefault(repr((start, end)), step)
        # A piece may reach one place by different steps, as with either of two dice.
        is_another_way = step.keys and None not in (step.then, other.then)
        if end and other is not step and not is_another_way:
            raise Fault(
                f"{_named(step)} has the same tap area as {str(other.label)!r}, so a tap could "
                "mean either. Give each its own, or leave both to their buttons."
            )


def _check_places(setup: Setup, step: Step) -> None:
    if step.to is not None and not is_point(step.to):
        raise Fault(f"{_named(step)} needs an (x, y) point as its `to`, not {step.to!r}.")
    width, height = setup.presenter.width, setup.presenter.height
    areas = filter(None, (step.origin, step.target))
    middles = [(x + across / 2, y + down / 2) for x, y, across, down in areas]
    for x, y in filter(None, (step.to, *middles)):
        if not (0 <= x <= width and 0 <= y <= height):
            raise Fault(f"{_named(step)} is outside the view box, which is {width} by {height}.")


def _require_hashable(step: Step) -> None:
    try:
        hash(step.then)
    except TypeError:
        raise Fault(f"{_named(step)} needs an immutable value as its `then`.") from None


def _check_words(setup: Setup, state: Any) -> None:
    require_words(prompt_after_step(setup.presenter, state), "prompt")
    if len(setup.presenter.scores(state)) != setup.seats:
        raise Fault("`scores` must give text for each seat, also for a step's `then`.")


def _state_after(setup: Setup, position: Any, step: Step) -> Hashable:
    if isinstance(step.action, Roll):
        raise Fault(f"{_named(step)} rolls. Leave it out, since the table has a button for that.")
    try:
        action = refereeing.on_offer(setup.turns, position, step.action)
    except ValueError:
        raise Fault(f"{_named(step)} leads to {step.action!r}, which is not legal.") from None
    after: Hashable = setup.turns.act(position, action)[0]
    return after


def _check_ways_out(steps: dict[Any, list[Step]]) -> None:
    """Checks that some action is still within reach after every step."""
    stuck = [step for own in steps.values() for step in own if step.action is None]
    free = {state for state, own in steps.items() if any(s.action is not None for s in own)}
    while more := {
        state
        for state, own in steps.items()
        if state not in free and any(step.then in free for step in own)
    }:
        free |= more
    for step in stuck:
        if step.then not in free:
            raise Fault(f"{_named(step)} is a dead end: no steps after it lead to an `action`.")
