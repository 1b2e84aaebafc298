"""Builds whole states from a table's messages, as the browser's script does."""

LOG_LINES = 4
NOTHING_NEXT = {
    "awaits": None,
    "moves": [],
    "clock": [],
    "no_clock": "",
    "wait": 0,
    "reactions": [],
}


class Follower:
    def __init__(self, state=None):
        self.state = state

    def take(self, message):
        """A state for each play that is news, or just one. There is none after a missed message.

        Those in between have no `version`, since the server never named one for them.
        """
        known, rest = self.state, dict(message)
        plays, since = rest.pop("plays", []), rest.pop("since", None)
        is_behind = known and message["version"] < known["version"]
        if since is not None and (not known or since > known["version"] or is_behind):
            return []
        count = message["after"] - known["after"] if known else 0
        news = plays[-count:] if 0 < count <= len(plays) and known["stage"] != "lobby" else []
        states, state = [], known
        for play, following in zip(news, [*news[1:], None], strict=False):
            state = {**after_play(state, play), **NOTHING_NEXT}
            if following:
                turn = following["seat"]
                pending = {"turn": turn, "status": known["turns"][turn], "stage": "playing"}
                if following.get("deals"):
                    pending |= {"turn": None, "status": play["text"]}
                states.append({**state, **pending, "version": None, "pause": play.get("pause", 0)})
        if since is not None:
            rest = {**state, **NOTHING_NEXT, "reserves": [], **rest, "type": "state"}
        if not is_behind:
            self.state = rest
        return [*states, {**rest, "pause": news[-1].get("pause", 0) if news else 0}]


def after_play(state, play):
    after = state["after"] + 1
    line = {"number": after, "seat": play["seat"], "text": play["text"]}
    log = state["log"][:-1] if play.get("joins") else state["log"]
    by_seat = {
        part: [play.get(part, {}).get(str(seat), old) for seat, old in enumerate(state[part])]
        for part in ("bonds", "scores", "positions")
    }
    spots = [
        {key: x for key, x in (own | play.get("spots", {}).get(str(seat), {})).items() if x}
        for seat, own in enumerate(state["spots"])
    ]
    return {
        **state,
        **by_seat,
        "after": after,
        "spots": spots,
        "die": play.get("die", state["die"]),
        "rolled": "die" in play,
        "motions": play.get("motions", []),
        "lettering": {
            k: x for k, x in (state["lettering"] | play.get("lettering", {})).items() if x
        },
        "caption": play.get("caption", state["caption"]),
        "log": [*log, line][-LOG_LINES:],
    }
