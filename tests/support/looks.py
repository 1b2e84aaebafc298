"""Sets the look as an owner does, and reads the colours that a page then gets."""

import re

from .admin_pages import as_sent

LOOK = "/admin/board_arcade/look/1/change/"
GREEN = {"light_page": "#ffffff", "light_accent": "#0a6847"}


def save(client, url=LOOK, **typed):
    return client.post(url, {**as_sent(client.get(url)), **typed})


def errors(response):
    return response.context["adminform"].form.errors


def colours_of(client, response):
    """The variables of the page's stylesheet of colours, such as `light-accent`."""
    addresses = set(re.findall(r'href="(/look/colours/[^"]+)"', response.text))
    assert len(addresses) <= 1
    css = "".join(client.get(address).text for address in addresses)
    return dict(re.findall(r"--ba-([\w-]+):(#\w+)", css))
