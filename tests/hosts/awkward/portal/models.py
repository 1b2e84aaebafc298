import uuid

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.dispatch import receiver

from board_arcade.signals import match_finished


class Member(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    email = models.EmailField(unique=True)

    USERNAME_FIELD = "email"
    objects = BaseUserManager()


@receiver(match_finished)
def announce(match, **kwargs):
    print("Finished", match.id, *(seat.user.email for seat in match.seats if seat.user), flush=True)
