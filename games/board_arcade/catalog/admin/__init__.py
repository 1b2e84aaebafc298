from .categories import CategoryAdmin
from .listings import ListingAdmin
from .operations import OperationsAdmin

__all__ = ["CategoryAdmin", "ListingAdmin", "OperationsAdmin"]
