"""Migration 0001 imports `new_secret` from here."""

from board_arcade.players.sites import new_secret as new_secret
