"""Every route of the ready-made site, found in its URLconf so that a new one is never missed."""

import re

from django.contrib.auth.models import Group, User
from django.urls import URLResolver, get_resolver

from board_arcade.catalog.covers import encode_cover
from board_arcade.look.colours import OUR_PALETTE
from board_arcade.models import Category, Listing

from .cataloguing import picture
from .framing import register_site

ARGUMENT = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def templates(patterns=None, prefix=""):
    """Such as "/games/{slug}/"."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        own = ARGUMENT.sub(lambda found: f"{{{found[1] or found[2]}}}", str(each.pattern))
        path = prefix + own.strip("^$")
        if isinstance(each, URLResolver):
            yield from templates(each.url_patterns, path)
        else:
            yield f"/{path}"


class Routes:
    """Stores something for each route to find."""

    def __init__(self, match):
        listing, site = Listing.objects.get(slug="snakes-and-ladders"), register_site()
        listing.set_cover(encode_cover(picture()))
        listing.save()
        user = User.objects.create_user("someone")
        self.ids = {
            "listing": listing.pk,
            "category": Category.objects.first().pk,
            "hostsite": site.pk,
            "table": match.header.id,
            "user": user.pk,
            "group": Group.objects.create(name="Editors").pk,
        }
        self.key = listing.key
        self.values = {
            "slug": listing.slug,
            "code": match.header.code,
            "digest": listing.cover_digest,
            "key": site.key,
            "app_label": "board_arcade",
            "content_type_id": 1,
            "url": "nowhere",
            "uidb64": "MQ",
            "token": "nothing",
            "game_name": "snakes",
            "name": "jumps",
            "digits": OUR_PALETTE.packed(),
            "ground": "000000",
            "ink": "ffffff",
            "initial": "A",
            "page": "ffffff",
            "kind": "logo",
            "mark": "K7QD",
            "seat": 0,
        }

    def row_id(self, template):
        return next((pk for name, pk in self.ids.items() if f"/{name}/" in template), 1)

    def path(self, template, **chosen):
        values = {**self.values, **dict.fromkeys(["object_id", "pk", "id"], self.row_id(template))}
        if template.startswith("/covers/"):
            values["key"] = self.key
        return template.format(**{**values, **chosen})
