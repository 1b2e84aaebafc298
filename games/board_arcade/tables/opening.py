"""Opens tables for the catalog, and shows how one would look without opening it."""

from django.dispatch import Signal

rematch_requested = Signal()
"""Internal. Sent with `request` and `header`, so that the catalog can raise `Refused`."""
