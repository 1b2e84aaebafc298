"""The public address of a race's `Board`."""

from .race.board import Board

__all__ = ["Board"]
