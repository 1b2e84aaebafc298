from typing import Protocol
from uuid import UUID

from django.http import HttpRequest

from board_arcade.matches.state import Header
from board_arcade.web.homes import Home


class PublicListing(Protocol):
    """What a table reads of its listing as that is now, and not as it was when the table opened."""

    @property
    def slug(self) -> str: ...

    @property
    def has_leaderboard(self) -> bool: ...

    @property
    def has_ratings(self) -> bool: ...

    @property
    def needs_sign_in(self) -> bool: ...

    @property
    def cover_digest(self) -> str: ...

    @property
    def cover_image(self) -> bytes | memoryview: ...


class Catalog(Protocol):
    """What a table needs from the catalog, which it may not import. urls.py passes it in."""

    def links(self, slug: str, home: Home | None = None) -> dict[str, str]: ...

    def home_of(self, request: HttpRequest, key: UUID | None) -> Home | None: ...

    def public_listing(self, request: HttpRequest, key: UUID | None) -> PublicListing | None: ...

    def uploaded_cover(self, request: HttpRequest, header: Header) -> dict[str, str]: ...

    def require_new_games(self, request: HttpRequest, header: Header) -> None: ...

    def offers_anyone(self, request: HttpRequest, header: Header) -> bool: ...
