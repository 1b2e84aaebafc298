"""Listens to a page as a host's own script would."""

from .servers import wait_until

EVENTS = ["ready", "started", "your-turn", "finished", "sign-in-wanted"]
_LISTEN = f"""
    window.heard = [];
    window.violations = [];
    for (const name of {EVENTS}) {{
        document.addEventListener(`board-arcade:${{name}}`, (event) => {{
            heard.push({{ name, ...event.detail }});
        }});
    }}
    document.addEventListener("securitypolicyviolation", (event) => {{
        violations.push(`${{event.violatedDirective}} ${{event.blockedURI}}`);
    }});
"""


def listen(page):
    """From the next load on, note the page's events and CSP violations."""
    page.add_init_script(_LISTEN)
    return page


def heard(page, name, listing=None):
    """Waits for the event, and returns each of its kind so far."""

    def events():
        named = [each for each in page.evaluate("heard") if each["name"] == name]
        return [each for each in named if listing in (None, each["listing"])]

    return wait_until(events, seconds=60)


def story(page, listing):
    """The names of a game's events, with repeats in a row told once."""
    names = [each["name"] for each in page.evaluate("heard") if each["listing"] == listing]
    return [name for name, before in zip(names, [None, *names], strict=False) if name != before]
