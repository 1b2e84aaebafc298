"""Signing up, passwords and the account page, on Django's own users."""
