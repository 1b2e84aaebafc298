"""A visitor without scripts, on Django's test client."""

from html.parser import HTMLParser

from django.test import Client


class Elements(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


class Page(HTMLParser):
    """`buttons` holds what each enabled submit button would post, and where."""

    def __init__(self, response):
        super().__init__()
        self.buttons, self.fields, self.action = [], {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.fields = {}
            self.action = attrs["action"] if attrs.get("method") == "post" else None
        elif tag == "input" and attrs.get("type") == "hidden":
            self.fields[attrs["name"]] = attrs.get("value", "")
        elif tag == "button" and self.action and attrs.get("aria-disabled") != "true":
            own = {attrs["name"]: attrs.get("value", "")} if "name" in attrs else {}
            self.buttons.append((self.action, {**self.fields, **own}))

    def handle_endtag(self, tag):
        if tag == "form":
            self.action = None


def press(client, response, *verbs, **typed):
    """Press the page's first button for the first of `verbs` that has one."""
    buttons = Page(response).buttons
    action, fields = next(each for verb in verbs for each in buttons if each[1].get("do") == verb)
    return client.post(action, {**fields, **typed}, follow=True)


def client_of(guest=None, **options):
    client = Client(**options)
    if guest:
        client.cookies[guest.cookie["name"]] = guest.cookie["value"]
    return client


def path_of(match, page=""):
    return f"/tables/{match.header.code}/{page and page + '/'}"


def post_json(client, match, **fields):
    return client.post(path_of(match, "act"), fields, headers={"Accept": "application/json"})
