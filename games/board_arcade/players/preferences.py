"""What one of the host's own users has chosen about mail and challenges, and whom they block."""

from typing import Self

from django.db import models
from django.http import HttpRequest
from django.utils.translation import get_language

from board_arcade.conf import settings
from board_arcade.database import PrimaryModel

from .accounts import LONGEST_SUBJECT, Account
from .identity import own_user_of
from .names import MAX_LENGTH


class Preferences(PrimaryModel):
    user = models.CharField(primary_key=True, max_length=LONGEST_SUBJECT)
    """The user's primary key as text. Users may be in another database."""
    takes_challenges = models.BooleanField(default=True)
    takes_mail = models.BooleanField(default=True)
    language = models.CharField(max_length=35, blank=True)
    """The one in which they last used the arcade."""
    turns_mailed_at = models.FloatField(null=True, help_text="Seconds since the Unix epoch.")
    claimed_until = models.FloatField(default=0, help_text="Seconds since the Unix epoch.")
    """While a process sends this user's mail, no other does."""

    class Meta:
        default_permissions = ()

    @classmethod
    def of(cls, user: str) -> Self:
        return cls.objects.filter(pk=user).first() or cls(user=user)

    @classmethod
    def change(cls, user: str, **fields: object) -> None:
        if not cls.objects.filter(pk=user).update(**fields):
            cls.objects.get_or_create(pk=user)
            cls.objects.filter(pk=user).update(**fields)


class Block(PrimaryModel):
    """Neither can challenge the other, and they are not seated together as strangers."""

    user = models.CharField(max_length=LONGEST_SUBJECT)
    blocked = models.CharField(max_length=LONGEST_SUBJECT, db_index=True)
    name = models.CharField(max_length=MAX_LENGTH, blank=True)
    """The name under which the user met them, since they may have no other."""

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "blocked"], name="board_arcade_one_block")
        ]

    @classmethod
    def involving(cls, user: str) -> models.QuerySet[Self]:
        return cls.objects.filter(models.Q(user=user) | models.Q(blocked=user))


def kept_apart_from(user: str) -> set[str]:
    """The users whom this one has blocked, and those who have blocked this one."""
    pairs = Block.involving(user).values_list("user", "blocked")
    return {each for pair in pairs for each in pair} - {user}


def may_invite(inviter: Account | None, invited: Account) -> bool:
    """`inviter` is None for a guest. Only the host's own users can refuse or block anyone."""
    if invited.site:
        return True
    avoided = kept_apart_from(inviter.subject) if inviter and not inviter.site else ()
    return Preferences.of(invited.subject).takes_challenges and invited.subject not in avoided


def note_language(request: HttpRequest) -> None:
    """Keeps the language for the user's mail. Polls and moves are spared the query."""
    if settings.SEND_MAIL and request.method == "GET" and (user := own_user_of(request)):
        language = get_language() or ""
        if Preferences.of(user).language != language:
            Preferences.change(user, language=language)


def erase(user: str) -> None:
    Preferences.objects.filter(pk=user).delete()
    Block.involving(user).delete()
