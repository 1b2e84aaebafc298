"""The drawings of the two cross boards."""

from .cross import CrossBoard
from .ludo import LudoBoard
from .parchis import ParchisBoard

__all__ = ["CrossBoard", "LudoBoard", "ParchisBoard"]
