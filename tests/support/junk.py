"""Seeded nonsense. No value here is a seat, a person, a step, a name or a seed."""

import json

TEXTS = [
    "\0",
    "a\0b",
    "\ud800",
    "x\udfff",
    "\x1b[2J",
    "²\0",
    "9" * 30 + "\0",
    "9" * 5000,
    "-" + "9" * 50,
    "٣" * 50,
    "²" * 50,
    "%s{0}{{" * 10,
    "<script>" * 10,
    "../" * 20,
]
VALUES = [*TEXTS, None, True, -7, 2**31, 2**63, -(10**400), 0.5, float("nan"), [], [[0]], {"a": 1}]

NEED_FIELDS = [
    *("roll", "move", "seed", "react", "rename", "sit", "give_seat"),
    *("add_bot", "remove_bot", "remove", "configure", "pace"),
]
VERBS = [*NEED_FIELDS, "resume", "start"]
FIELDS = [
    "after",
    "version",
    "seen",
    "action",
    "seed",
    "key",
    "person",
    "name",
    "seat",
    "seats",
    "clock",
    "pace",
]


def text(chance):
    if chance.random() < 0.7:
        return chance.choice(TEXTS)
    return "\0" + "".join(chr(chance.randrange(0x110000)) for _ in range(chance.randrange(20)))


def frame(chance, verbs):
    """A command with nonsense in its fields, part of one, or bytes."""
    fields = {name: chance.choice(VALUES) for name in FIELDS}
    # Short enough to be read, most of the time.
    fields = {name: v[:60] if isinstance(v, str) else v for name, v in fields.items()}
    whole = json.dumps({"do": chance.choice([*verbs, chance.choice(VALUES)]), **fields})
    cut = whole[: chance.randrange(len(whole))]
    return chance.choice([whole, whole, whole, whole, cut, chance.randbytes(20), "[" * 2000])
