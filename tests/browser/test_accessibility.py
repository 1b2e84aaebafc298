"""axe-core on every page and state, and forced colours."""

from playwright.sync_api import expect

from tests.support.playing import button, expect_table, sit_at, table_url
from tests.support.staging import Guest, awaits_choice, awaits_roll, is_over, stage

GAMES = ["snakes-and-ladders", "ludo", "parchis"]


def test_axe_finds_nothing_on_the_plain_pages(visit, server, audit):
    paths = [
        *(f"games/{slug}/guide/" for slug in GAMES),
        "games/ludo/",
        "embed/parchis/",
        "standalone/snakes-and-ladders/",
        "join/?code=x",
        "sign-in/",
        "example/",
        "nowhere/",
    ]
    page = visit(server.url, service_workers="block")
    findings = audit(page)
    for path in paths:
        page.goto(f"{server.url}/{path}")
        audit(page)
    assert not findings, "\n".join(findings)


def test_axe_finds_nothing_in_a_choice_a_hint_or_a_dialog(visit, server, audit):
    guest = Guest()
    page = sit_at(visit, server, stage("ludo", [guest], until=awaits_choice), guest)
    button(page, "Hint").click()
    expect(page.locator("[data-advice]")).to_be_visible()
    findings = audit(page)
    button(page, "New game").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    audit(page)
    assert not findings, "\n".join(findings)


def test_axe_finds_nothing_in_a_room_from_lobby_to_replay(visit, server, audit):
    ana, bo = Guest("Ana"), Guest("Bo")
    lobby = stage("ludo", [ana, bo], start=False)
    findings = audit(sit_at(visit, server, lobby, ana))
    audit(visit(table_url(server, lobby)))
    playing = stage("ludo", [ana, bo], teams=True, until=lambda m: m.actions and awaits_roll(m))
    audit(sit_at(visit, server, playing, ana, viewport={"width": 1280, "height": 800}))
    page = sit_at(visit, server, stage("ludo", [ana, bo], seats=2, until=is_over), ana)
    button(page, "Check the dice").click()
    expect(page.locator("[data-dice-report]")).to_be_visible()
    button(page, "Rematch").click()
    expect(button(page, "Go on with bots")).to_be_visible()
    audit(page)
    for path in (
        f"{page.url}replay/?step=9",
        f"{server.url}/your-games/",
        table_url(server, lobby),
    ):
        page.goto(path)
        audit(page)
    expect_table(page, connection="socket")
    button(page, "Move to another device").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    audit(page)
    assert not findings, "\n".join(findings)


def test_seats_keep_their_colours_and_the_turn_its_frame_in_forced_colours(visit, server):
    guest = Guest()
    page = sit_at(visit, server, stage("ludo", [guest]), guest, forced_colors="active")
    styles = "(nodes, name) => nodes.map(node => getComputedStyle(node)[name])"
    fills = page.locator(".ba-piece .ba-token > :first-child").evaluate_all(styles, "fill")
    assert len(set(fills)) == 4
    on_turn, *others = page.locator(".ba-seat").evaluate_all(styles, "borderTopColor")
    assert on_turn not in others
