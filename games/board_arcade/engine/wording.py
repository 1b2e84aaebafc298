"""The public address of a race's `Wording`."""

from .race.wording import Bond, Wording

__all__ = ["Bond", "Wording"]
