"""Listings, their pages and their admin."""
