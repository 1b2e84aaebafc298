"""Migration 0001 imports `new_secret` from here."""

from board_arcade.players.sites import new_secret

__all__ = ["new_secret"]
