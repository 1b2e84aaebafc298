"""`check_game`, which tests a game against the contract. See docs/game-authors/new-game.md."""

from board_arcade.engine.contract.game import BoardGame

from . import bots, drawing, judging, leaks, playing, records, setups, steps
from .trials import Trial, checking

__all__ = ["check_game"]

# How many states of each match get the checks that are too slow for all of them.
SAMPLED_STATES = 6
SAMPLED_CHOICES = 2


def check_game(game: BoardGame | type[BoardGame], *, matches: int = 5, seed: int = 0) -> None:
    """Plays `matches` random matches with each valid choice of options and seats.

    Raises an `AssertionError` that says what to mend. The same `seed` plays the same matches.
    """
    if matches < 1:
        raise ValueError("check_game needs at least one match.")
    with checking("setting the game up", lambda: f"game {game!r}"):
        game = game() if isinstance(game, type) else game
        setups.check_attributes(game, seed)
    for setup in setups.every_setup(game, seed):
        trial = Trial(setup, seed)
        with trial.checking("setting the game up"):
            setups.check_setup(setup)
            drawing.check_board(setup)
        for number in range(1, matches + 1):
            _check_match(Trial(setup, seed, number))
        with trial.checking("drawing the guide"):
            setups.check_files(setup)


def _check_match(trial: Trial) -> None:
    with trial.checking("playing"):
        playing.play(trial)
    first, *others, last = trial.history
    choices = [match for match in (first, *others) if len(match.offered) > 1]
    sample = [first, *trial.sample(others, SAMPLED_STATES), *trial.sample(choices, SAMPLED_STATES)]
    if trial.setup.hides:
        with trial.checking("making each seat's view"):
            leaks.check_views(trial)
    with trial.checking("trying every action"):
        for match in trial.visit(sample):
            playing.check_every_action(trial, match.position)
    with trial.checking("checking the record"):
        records.check_record(trial)
    with trial.checking("drawing and describing"):
        drawing.check_scenes(trial)
    with trial.checking("listing the steps"):
        for match in trial.visit(sample):
            steps.check_steps(trial.setup, match.position)
    with trial.checking("showing the table"):
        for match in trial.visit([*sample, last]):
            drawing.check_push(match)
        drawing.check_page(last)
    with trial.checking("asking for a bot's action or a hint"):
        bots.check_bots(trial, trial.sample(choices, SAMPLED_CHOICES))
    with trial.checking("asking the judge for chances"):
        judging.check_judge(trial, [first, *trial.sample(others, SAMPLED_CHOICES)])
    if trial.setup.hides:
        with trial.checking("looking for leaks"):
            leaks.check_secrets(trial)
