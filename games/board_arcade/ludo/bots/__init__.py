"""Players for both cross boards. They see the position and nothing else."""

from .baselines import BASELINES
from .levels import LEVELS

__all__ = ["BASELINES", "LEVELS"]
