"""Keeps the log safe to share, and readable during an outage."""

import logging
import re
import threading

HIDDEN = "[hidden]"
PRIVATE = re.compile(
    r"""
      (?<=/tables/) (?![\w/]+\.py) [^/\s"']+   # a room code in a path, however it was typed
    | \b [2-9A-HJKMNP-Z]{10} \b             # or by itself
    | (?<=/reset-password/) [^\s"']+        # a link that sets a password
    | (?<=[\w/]\?) [^\s"']+                 # a query string
    | (?<![\w.-]) [\w.-]+ : \w{6} : [\w-]{43}   # a frame's token
    | \b gAAAAA [\w=-]+                     # a pass
    | \b eyJ [\w-]+ \. [\w-]+ \. [\w-]*     # a JWT
    | (?<=://) [^/\s]+ (?=@)                # the password in an address
    | (?<=DETAIL:) .*                       # PostgreSQL quotes rows, dice secrets included
    """,
    re.VERBOSE,
)

LINES_OF_A_KIND = 10
WINDOW_SECONDS = 60
# These name each broken table a single time, so a line that is left out would never come again.
LOGGED_ONCE = ("board_arcade.engine.guard", "board_arcade.storage.damage")


class RedactingFormatter(logging.Formatter):
    """Hides room codes, passes and passwords, and drops the tracebacks that an outage repeats."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("channels_redis") and record.exc_info:
            # While Redis is away it sends the same long traceback every second.
            error = record.exc_info[1]
            record = _one_line(record, f"Cannot hear from Redis: {type(error).__name__}: {error}")
        if record.name == "django.security.DisallowedHost":
            advice = record.getMessage().replace(" ALLOWED_HOSTS", " ARCADE_ALLOWED_HOSTS")
            record = _one_line(record, advice)
        if getattr(record, "status_code", None) == 503:
            # The database is away. Another line has said so, without a traceback.
            record = logging.makeLogRecord({**vars(record), "exc_info": None, "exc_text": None})
        text = PRIVATE.sub(HIDDEN, super().format(record))
        left_out = getattr(record, "left_out", 0)
        return f"{text} ({left_out} more like this were left out)" if left_out else text


def _one_line(record: logging.LogRecord, text: str) -> logging.LogRecord:
    line = {"msg": text, "args": (), "exc_info": None, "exc_text": None}
    return logging.makeLogRecord({**vars(record), **line})


class RepeatFilter(logging.Filter):
    """Lets a few lines of each kind through in each minute, and counts the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.kinds: dict[tuple[object, ...], tuple[float, int]] = {}
        self.lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING or record.name in LOGGED_ONCE:
            return True
        error = record.exc_info[0] if record.exc_info else None
        kind = (record.pathname, record.lineno, record.levelno, error)
        with self.lock:
            since, count = self.kinds.get(kind, (record.created, 0))
            if record.created >= since + WINDOW_SECONDS:
                record.left_out = max(0, count - LINES_OF_A_KIND)
                since, count = record.created, 0
            self.kinds[kind] = since, count + 1
        return count < LINES_OF_A_KIND
