"""Adds up the table's own pauses over seeded games against bots, without waiting for them."""

import os
import random
import statistics

import django

GAMES = 100
# What a person is taken to need, once the last play has been shown.
SECONDS_TO_ROLL = 1.0
SECONDS_TO_CHOOSE = 2.0


def measure(
    game: str, pace: str = "normal", games: int = GAMES, **options: str | bool
) -> tuple[float, float]:
    """The median seconds for three plain bot turns, and the median minutes for a game."""
    from board_arcade.engine.race.rules import WALK
    from board_arcade.engine.registry import installed_games
    from board_arcade.matches import bots, clocks, commands, deadlines
    from board_arcade.matches.decide import decide, open_table
    from board_arcade.matches.decide.draft import Draft
    from board_arcade.matches.decide.play import add_bot_action
    from board_arcade.matches.state import Header, Stage, TableSettings

    setup = installed_games()[game].set_up(options, 4, solo=True)
    players, rounds, lengths = frozenset({"player"}), [], []
    for seed in range(games):
        secret = random.Random(seed).randbytes(32)
        header = Header(setup.game, solo=True, id=seed, secret=secret)
        match = open_table(header, setup, TableSettings(pace=pace), "player", "", 0).match
        draft = Draft(decide(match, commands.Seed(""), players, 0).match, players, 0)
        total, waited, kinds = 0.0, 0.0, list[str]()
        while (match := draft.match).stage is not Stage.OVER:
            # The clock stays at zero, so a deadline is the length of a pause.
            pause = deadlines.automatic_at(match._replace(bot_finishes_turn=True)) or 0
            total += pause
            if not clocks.plays_itself(match):
                total += SECONDS_TO_CHOOSE if match.position.moves else SECONDS_TO_ROLL
            if match.recent and match.last_play.seat:
                waited += pause
                kinds += [event.kind for event in match.last_play.events]
            if match.position.turn == 0:
                if kinds == [WALK] * 3:
                    rounds.append(waited)
                waited, kinds = 0.0, []
            add_bot_action(draft, bots.choose(match) if match.position.moves else None)
        lengths.append(total / 60)
    return statistics.median(rounds), statistics.median(lengths)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arcade.settings")
    django.setup()
    TABLES: dict[str, tuple[str, dict[str, str | bool]]] = {
        "Snakes and Ladders": ("snakes", {}),
        "Ludo, quick": ("ludo", {"quick": True}),
        "Ludo": ("ludo", {}),
        "Parchís, quick": ("ludo", {"board": "parchis", "quick": True}),
        "Parchís": ("ludo", {"board": "parchis"}),
    }
    for title, (name, chosen) in TABLES.items():
        for speed in ("normal", "fast"):
            seconds, minutes = measure(name, speed, GAMES, **chosen)
            print(f"{title:20}{speed:8}three bots {seconds:.1f} s, a game {minutes:.1f} min")
