"""Public: see docs/site-owners/hosting.md."""

from .opening import Bot, open_table

__all__ = ["Bot", "open_table"]
