"""Public: see docs/site-owners/results.md."""

from .storage.signals import match_finished, match_started, player_awaited

__all__ = ["match_finished", "match_started", "player_awaited"]
