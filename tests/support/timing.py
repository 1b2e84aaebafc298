"""Changes the times of a server that runs `tests.support.site`."""

from .sockets import request

# Longer than any test, so that no test races one. A test shortens those that it is about.
PATIENT = dict.fromkeys(
    [
        *(
            "GRACE",
            "SEED_WAIT",
            "SEED_WAIT_BY_DAY",
            "PUBLIC_WAIT",
            "UNWATCHED_AFTER",
            "SILENCE",
            "SEND",
        ),
        *("SOCKET_LEASE", "POLL_LEASE", "FORM_LEASE"),
        *("SOCKET_WAIT", "ANSWER_WAIT", "PARENT_WAIT"),
        *("BOT_LIMIT", "BOT_TURN", "HURRY", "LOCK_PATIENCE", "REQUEST_LOCK_WAIT", "SHORT_PASS"),
    ],
    3600,
)

# These keep their real values, unless a test shortens one.
SHORTENED = ("LOOK_AHEAD", "HAND_OVER", "RESERVE")


def set_times(server, **seconds):
    """Takes the names in `board_arcade.timing`, and `BOT_DELAY`."""
    assert request(server, "/test-times/", **seconds).status == 204, server.output()
