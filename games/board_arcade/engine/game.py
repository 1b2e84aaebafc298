"""The public address of a race's `Game`."""

from .contract.game import Option, Setup, Side
from .race.game import Game

__all__ = ["Game", "Option", "Setup", "Side"]
