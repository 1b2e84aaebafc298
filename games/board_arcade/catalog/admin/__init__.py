from .categories import CategoryAdmin
from .listings import ListingAdmin

__all__ = ["CategoryAdmin", "ListingAdmin"]
