"""Trains the bots' networks by self-play. Stop it at any time: the same command goes on."""

import pickle
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from time import monotonic

from . import backgammon, ludo
from .trainer import Course, Training

COURSES = ludo.COURSES | backgammon.COURSES
SAVE_SECONDS = 30


def main() -> None:
    options = _options()
    options.saves.mkdir(parents=True, exist_ok=True)
    try:
        for name in options.networks or COURSES:
            _train(name, options)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to go on from the last line of progress.")


def _options() -> Namespace:
    parser = ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("networks", nargs="*", help=f"by default all of {', '.join(COURSES)}")
    parser.add_argument("--games", type=int, help="for each network, in place of its own number")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder for the weights, in place of the app's")
    parser.add_argument("--saves", type=Path, default=Path(".training"), help="for stopped runs")
    options = parser.parse_args()
    for name in options.networks:
        if name not in COURSES:
            parser.error(f"There is no network {name!r}. Choose from {', '.join(COURSES)}.")
    if (options.games is not None and options.games < 1) or options.seed < 0:
        parser.error("--games must be at least 1, and --seed at least 0.")
    return options


def _train(name: str, options: Namespace) -> None:
    course = replace(COURSES[name], games=options.games or COURSES[name].games)
    saved = options.saves / f"{name}-{course.games}-games-seed-{options.seed}.pickle"
    if saved.exists():
        training: Training = pickle.loads(saved.read_bytes())
        print(f"{name}: going on from {training.played:,} games in {saved}", flush=True)
    else:
        training = Training(course, options.seed, _first_weights(course, options.out))
    while not training.is_done:
        began, before = monotonic(), training.played
        while not training.is_done and monotonic() < began + SAVE_SECONDS:
            training.advance()
        _write(saved, pickle.dumps(training))
        print(f"{name}: {_progress(training, before, monotonic() - began)}", flush=True)
    _write(_file_of(name, options.out), training.model.packed())


def _first_weights(course: Course, out: Path | None) -> bytes | None:
    if not course.begins_as:
        return None
    if not (file := _file_of(course.begins_as, out)).exists():
        sys.exit(f"Train {course.begins_as} first, because {file} is needed to begin with.")
    return file.read_bytes()


def _file_of(name: str, out: Path | None) -> Path:
    return out / f"{name}.bin" if out else COURSES[name].file


def _progress(training: Training, before: int, seconds: float) -> str:
    games = training.course.games
    played = min(training.played, games)
    left = timedelta(seconds=round((games - played) * seconds / max(played - before, 1)))
    return f"{played:,} of {games:,} games ({played / games:.0%}), about {left} to go"


def _write(path: Path, data: bytes) -> None:
    """Leaves the old file whole if the run is stopped meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_bytes(data)
    draft.replace(path)


if __name__ == "__main__":
    main()
