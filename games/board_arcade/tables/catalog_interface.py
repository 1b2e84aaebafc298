from typing import Protocol

from django.http import HttpRequest

from board_arcade.matches.state import Header


class Catalog(Protocol):
    """What a table needs from the catalog, which it may not import. urls.py passes it in."""

    def links(self, slug: str) -> dict[str, str]: ...

    def uploaded_cover(self, request: HttpRequest, header: Header) -> dict[str, str]: ...

    def require_new_games(self, request: HttpRequest, header: Header) -> None: ...

    def offers_anyone(self, header: Header) -> bool: ...
