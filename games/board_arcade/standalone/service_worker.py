"""Writes the service worker: a script from static/, after a line that lists its files."""

import hashlib
import json

from board_arcade.catalog.models import Listing

from . import assets, content
from .listings import url_of


def caching_script(listing: Listing) -> str:
    """Its text changes with any file's, which is how a browser learns of a new version."""
    page, guide = content.page(listing), content.guide(listing)
    own = {
        "page": page,
        "guide": guide,
        "manifest": content.manifest(listing),
        "data": content.data(listing),
    }
    icons = [icon["src"] for icon in content.icons(listing)]
    files = {
        **{url_of(listing.slug, part): text.encode() for part, text in own.items()},
        **assets.gather([*assets.referenced_by(page), *assets.referenced_by(guide), *icons]),
    }
    script = assets.read(f"{assets.FOLDER}worker.js")
    digest = hashlib.sha256(script)
    for url in sorted(files):
        digest.update(url.encode() + hashlib.sha256(files[url]).digest())
    prefix = _cache_prefix(listing.slug)
    cache = prefix + digest.hexdigest()[:16]
    manifest = url_of(listing.slug, "manifest")
    return _with_config(script, prefix=prefix, cache=cache, manifest=manifest, files=sorted(files))


def removing_script(slug: str) -> str:
    return _with_config(assets.read(f"{assets.FOLDER}remover.js"), prefix=_cache_prefix(slug))


def _cache_prefix(slug: str) -> str:
    # Caches are shared by a whole origin, which may hold other listings and other arcades.
    return f"board-arcade:{url_of(slug)}:"


def _with_config(script: bytes, **app: object) -> str:
    return f"const APP = {json.dumps(app)};\n{script.decode()}"
