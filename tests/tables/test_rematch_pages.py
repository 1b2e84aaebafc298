"""The offer of a rematch, for visitors without scripts."""

import pytest

from board_arcade.models import HourlyCount
from tests.support.framing import config_in
from tests.support.staging import Guest, is_over, stage, stored
from tests.support.visiting import client_of, path_of, press

pytestmark = pytest.mark.django_db


def test_everyone_sees_the_answers_and_only_those_who_accept_are_led_on():
    guests = [Guest("<b>Ana"), Guest("Bo"), Guest("Cy")]
    match = stage("snakes-and-ladders", guests, until=is_over)
    ana, bo, cy = map(client_of, guests)
    here = path_of(match)
    assert press(ana, ana.get(here), "rematch").request["PATH_INFO"] == here
    assert "offers a rematch" in config_in(bo.get(here))["news"]
    page = press(bo, bo.get(here), "rematch")
    assert "<bdi>&lt;b&gt;Ana</bdi> <span>accepted</span>" in page.text
    assert "<bdi>Cy</bdi> <span>deciding</span>" in page.text
    assert "rematch_with_bots" not in page.text
    assert not HourlyCount.objects.exists()

    led_on = press(ana, ana.get(here), "rematch_with_bots")
    sequel = f"/tables/{stored(match).sequel}/"
    assert led_on.request["PATH_INFO"] == sequel
    assert "After 1 game:" in led_on.text
    assert press(bo, page, "continue").request["PATH_INFO"] == sequel
    assert cy.post(path_of(match, "act"), {"do": "rematch"}).url == here
    assert f'href="{sequel}"' in cy.get(here).text
    assert HourlyCount.objects.get().uses == 1
