"""Ratings and weekly wins. They change in the transaction that ends a match, and so only once."""
