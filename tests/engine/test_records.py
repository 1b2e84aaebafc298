import json
from contextlib import suppress

import pytest

from board_arcade.engine.records.checks import action_check, seed_check
from board_arcade.engine.records.reading import BadRecord
from board_arcade.engine.records.replaying import trace
from board_arcade.engine.records.verifying import verify


def findings(record):
    return "\n".join(verify(json.dumps(record)))


def failure(record):
    with pytest.raises(BadRecord) as caught:
        findings(record)
    return str(caught.value)


def recompute_checks(record):
    """What a careful forger would do after an edit."""
    checks = record["dice"]["checks"]
    checks["seeds"] = [seed_check("m1", *pair) for pair in enumerate(record["dice"]["seeds"])]
    checks["actions"] = "".join(action_check("m1", *pair) for pair in enumerate(record["actions"]))


def test_the_public_format(played):
    assert played(stop=2, quick=True) == {
        "format": 1,
        "game": "ludo",
        "rules": 1,
        "options": {"board": "ludo", "quick": True, "walls": False, "teams": False},
        "players": 4,
        "start": {"turn": 0},
        "actions": ["roll 4", "roll 1"],
        "names": ["Ana", "José", "上田", "Dev"],
        "winners": [],
        "dice": {
            "scheme": "arcade-dice-v1",
            "match": "m1",
            "commitment": "84fc8c345dc64ab90ca3ed14b3545679e8e34561491168ae48851f3aa54c9e01",
            "secret": bytes(range(32)).hex(),
            "seeds": ["00" * 16, "", "ff" * 16, ""],
            "checks": {
                "setup": "b1cd8f40",
                "seeds": ["51c4a3d6", "aa60f857", "e74f46b7", "7fcab8aa"],
                "actions": "09377f3d5db7",
            },
        },
    }


@pytest.mark.parametrize(
    ("choices", "title"),
    [
        ({"game": "snakes", "players": 2, "first_turn": 1}, "Snakes and Ladders"),
        ({"players": 3, "walls": True}, "Ludo, Walls"),
        ({"board": "parchis", "quick": True, "teams": True}, "Parchís, Quick game, Teams"),
    ],
)
def test_a_finished_match_passes(played, choices, title):
    record = played(**choices)
    winners = " and ".join(f"{record['names'][seat]} (seat {seat})" for seat in record["winners"])
    rolls = sum(action.startswith("roll") for action in record["actions"])
    report = findings(record)
    assert f"Game: {title}\nPlayers: Ana (seat 0), José (seat 1)" in report
    assert f"Result: {winners} won." in report
    assert f"the seeds ({rolls} checked)" in report
    assert trace(json.dumps(record))["steps"][-1]["winners"] == record["winners"]


@pytest.mark.parametrize("stop", [0, 40])
def test_an_abandoned_match_passes(played, stop):
    assert "Result: unfinished" in findings(played(stop=stop))


def test_case_spacing_and_unknown_keys_are_no_edit(played):
    record = played(stop=40)
    actions = [f" {action.upper().replace(' ', '  ')} " for action in record["actions"]]
    assert findings({**record, "actions": actions, "options": {}, "note": 1}) == findings(record)


def test_every_other_roll_or_legal_move_is_located(played):
    record = played(stop=80)
    steps = trace(json.dumps(record))["steps"]
    assert any(len(step["moves"]) > 1 for step in steps[:-1])
    for index, action in enumerate(record["actions"]):
        moves = {f"move {origin}" for origin, _ in steps[index - 1]["moves"]} if index else ()
        for other in (moves or {f"roll {face}" for face in range(1, 7)}) - {action}:
            actions = record["actions"].copy()
            actions[index] = other
            assert failure({**record, "actions": actions}) == (
                f'The record was changed at action {index + 1} ("{other}", index {index}).'
            )


@pytest.mark.parametrize(
    ("edit", "verb", "place"),
    [
        (lambda actions: actions[1:], "dropped", "action 1 ("),
        (lambda actions: actions[:-1], "dropped", "action 40, the end"),
        (lambda actions: [*actions[:5], "move 9", *actions[5:]], "added", 'action 6 ("move 9"'),
        (lambda actions: [*actions, "roll 1"], "added", 'action 41 ("roll 1"'),
    ],
)
def test_dropped_and_added_actions_are_located(played, edit, verb, place):
    record = played(stop=40)
    message = failure({**record, "actions": edit(record["actions"])})
    assert f"Actions were {verb}" in message
    assert place in message


@pytest.mark.parametrize("seat", range(4))
def test_a_changed_seed_is_located(played, seat):
    record = played(stop=0)
    record["dice"]["seeds"][seat] = "ab" * 16
    assert failure(record) == f"The seed of seat {seat} was changed."


def test_recomputed_checks_do_not_hide_a_forged_roll(played):
    record = played(stop=2)
    record["actions"][1] = "roll 2"
    recompute_checks(record)
    assert 'action 2 ("roll 2", index 1): the secret and the seeds give seat 1 a 1' in failure(
        record
    )


def test_recomputed_checks_do_not_hide_a_forged_seed(played):
    record = played(stop=40)
    record["dice"]["seeds"][1] = "ab" * 16
    recompute_checks(record)
    assert "The dice proof fails" in failure(record)


@pytest.mark.parametrize("action", ["move 55", "bot easy"])
def test_recomputed_checks_do_not_hide_an_illegal_move(played, action):
    record = played(stop=40)
    index = record["actions"].index("move -1")
    record["actions"][index] = action
    recompute_checks(record)
    assert f"The rules are broken at action {index + 1} " in failure(record)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"format": 3, "game": "chess"}, "newer"),
        ({"format": 2}, "newer than format 1"),
        ({"format": 0}, "no record format 0"),
        ({"rules": 2}, "version 2 of the rules"),
        ({"dice": None}, "no dice proof"),
        ({"winners": [0]}, '"winners" does not agree'),
        ({"names": ["Ana"]}, "one name for each"),
        ({"options": {"walls": True}}, "its options"),
        ({"start": {"turn": 1}}, "the start was changed"),
        ({"start": {"pieces": [[-1, -1, -1, 56]] * 4}}, "the start was changed"),
    ],
    ids=str,
)
def test_a_changed_field_fails(played, fields, words):
    assert words in failure({**played(stop=10), **fields})


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"scheme": "arcade-dice-v2"}, "arcade-dice-v2"),
        ({"secret": "00" * 32}, "does not fit the commitment"),
        ({"secret": "00"}, "64 hex digits"),
        ({"match": "m2"}, "does not fit the commitment"),
        ({"commitment": "00" * 32}, "does not fit the commitment"),
        ({"seeds": [""]}, "needs 4 seeds"),
        ({"checks": None}, '"dice.checks" is missing'),
    ],
    ids=str,
)
def test_a_changed_proof_fails(played, fields, words):
    record = played(stop=10)
    record["dice"].update(fields)
    assert words in failure(record)


def slots(value):
    """Every container and key in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@pytest.mark.parametrize(
    "junk", [None, True, -1, 10**30, 0.5, "\ud800", [[]], {"a": {}}], ids=ascii
)
def test_junk_in_any_field_gets_a_message_or_changes_nothing(played, junk):
    record = played(stop=3)
    passed = set()
    for container, key in slots(record):
        kept, container[key] = container[key], junk
        with suppress(BadRecord):
            findings(record)
            passed.add("names" if container is record["names"] else key)
        container[key] = kept
    # Names are free text, and null stands for a default.
    assert passed <= {"names", "options", "start", "turn"}
