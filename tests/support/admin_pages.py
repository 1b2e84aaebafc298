"""Reads an admin's page as a browser would."""

from collections import defaultdict
from html.parser import HTMLParser


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = defaultdict(list)
        self.select = self.textarea = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "select":
            self.select = name
        elif tag == "option" and "selected" in attrs:
            self.values[self.select].append(attrs["value"])
        elif tag == "textarea":
            self.textarea = name
        elif tag == "input" and kind == "checkbox":
            self.values[name] += ["on"] if "checked" in attrs else []
        elif tag == "input" and kind not in ("submit", "file"):
            self.values[name].append(attrs.get("value", ""))

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea].append(data.removeprefix("\n").replace("\n", "\r\n"))
            self.textarea = None


def as_sent(response):
    """What a browser posts if the page is saved as it is shown."""
    inputs = _Inputs()
    inputs.feed(response.text)
    return {name: values for name, values in inputs.values.items() if name and values}
