"""Listings and categories in the admin."""
