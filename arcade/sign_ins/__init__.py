"""Limits and logs failed sign-ins. django-axes counts them in the database."""
