"""A table over plain HTTP: its page, its forms, and what is left when it is over."""
