"""The public address of a race's rules."""

from .contract.rules import BadSetup
from .race.rules import WALK, Move, Pieces, Play, Rules, Ruling, Travel

__all__ = ["WALK", "BadSetup", "Move", "Pieces", "Play", "Rules", "Ruling", "Travel"]
