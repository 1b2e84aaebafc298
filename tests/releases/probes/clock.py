"""Stops the clock of this process, so that no session, token or table expires with the years."""

import time
from datetime import UTC, datetime

import jwt.api_jwt
from django.utils import timezone

# More than a session's lifetime before the release. Code that still reads the real clock
# therefore fails at once, and not on some later day.
WRITTEN_AT = datetime(2025, 6, 2, 9, tzinfo=UTC).timestamp()


class LikeDatetime(type):
    def __instancecheck__(cls, instance):
        return isinstance(instance, datetime)


class StoppedDatetime(datetime, metaclass=LikeDatetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.fromtimestamp(time.time(), tz)


def stop_at(moment):
    time.time = lambda: moment
    timezone.datetime = jwt.api_jwt.datetime = StoppedDatetime


def advance(seconds):
    stop_at(time.time() + seconds)
