"""Reviews of written records."""

import json

from board_arcade.engine.records.reviewing import review_record


def reviewed(game, actions=(), players=2, *, pieces=None, turn=0, **options):
    """The review of a record of `game`, which is an installed game's name or any game."""
    games = None if isinstance(game, str) else {game.name: game}
    record = {
        "game": game.name if games else game,
        "players": players,
        "options": options,
        "start": {"turn": turn, "pieces": pieces},
        "actions": list(actions),
    }
    return review_record(json.dumps(record), games)
