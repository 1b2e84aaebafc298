"""What one worker lets a socket do. docs/operators/limits.md lists these."""

import time

MESSAGE_LENGTH = 2048
MESSAGES_PER_SECOND = 30
MESSAGE_BURST = 500
SOCKETS_PER_PLAYER = 20
SPECTATORS_PER_TABLE = 200


class MessageRate:
    """Limits a socket's rate of messages, as a token bucket."""

    def __init__(self) -> None:
        self.allowance = float(MESSAGE_BURST)
        self.checked_at = time.monotonic()

    def allows_another(self) -> bool:
        now = time.monotonic()
        earned = (now - self.checked_at) * MESSAGES_PER_SECOND
        self.allowance = min(MESSAGE_BURST, self.allowance + earned) - 1
        self.checked_at = now
        return self.allowance >= 0
