"""`stored/` has what `data/` lacks: four seats, teams, walls, and a match that awaits its seeds."""

from pathlib import Path

import pytest

from tests.releases.probing import probe_site, read_json

HERE = Path(__file__).parent
BOTS = {
    "Z3ZXC67JCY": ["Cog", "Dash"],
    "5X26RZHUR3": ["Cog", "Dash"],
    "F64A4PC8QN": ["Yellow", "Diesel"],
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    return probe_site(HERE / "probes/describe.py", HERE / "stored/database.sql", folder)


def test_a_stored_database_opens_whole_after_migrate(seen):
    contents = read_json(HERE / "stored/contents.json")
    for match in contents["matches"].values():
        # A trace gives each seat's pieces in sorted order.
        match["pieces"] = [sorted(own) for own in match["pieces"]]
    # The release called its bots by their colours.
    for code, bots in BOTS.items():
        contents["matches"][code]["names"][2:] = bots
    assert seen["contents"] == contents


def test_a_downloaded_record_still_verifies(seen):
    assert "Ana 🎲" in seen["replayed"]
