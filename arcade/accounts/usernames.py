"""Usernames that differ only in case or width are one."""

import unicodedata

from django.contrib.auth.models import User
from django.db.models import Q


def folded(username: str) -> str:
    return unicodedata.normalize("NFKC", username).casefold()


def usernames_like(typed: str) -> list[str]:
    wanted = folded(typed)
    # SQLite ignores case only in ASCII, so all other usernames are compared here.
    near = User.objects.filter(Q(username__iexact=wanted) | Q(username__regex="[^ -~]"))
    stored = near.order_by("pk").values_list("username", flat=True)
    return [username for username in stored if folded(username) == wanted]


def stored_username(typed: str) -> str:
    """The username that `typed` means. Of several that an admin made alike, an exact one wins."""
    alike = usernames_like(typed)
    return alike[0] if alike and typed not in alike else typed
