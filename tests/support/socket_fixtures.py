import pytest

from .sockets import Tab, pass_for


@pytest.fixture
def tabs():
    """Tabs to close after the test."""
    opened = []
    yield opened
    for tab in opened:
        tab.close()


@pytest.fixture
def sit(tabs):
    """Connects to a match with the pass from its page, as a guest or as a stranger."""

    def sit(server, match, guest=None):
        signed = pass_for(server, match.header.code, guest)
        tabs.append(tab := Tab(server, match.header.code))
        tab.send(**{"pass": signed})
        tab.settle()
        return tab

    return sit
