"""A link as a QR code."""

from functools import lru_cache

import segno
from django.utils.safestring import SafeString, mark_safe

# A longer link would make a code too fine for a phone to read from a screen.
LONGEST_LINK = 600


@lru_cache(maxsize=256)
def qr_code(link: str) -> SafeString:
    """An SVG element, black on white in every theme. It is empty if the link is too long."""
    if len(link.encode()) > LONGEST_LINK:
        return SafeString()
    code = segno.make_qr(link)
    # The link is only in the pattern, and never in the markup.
    return mark_safe(code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None))
