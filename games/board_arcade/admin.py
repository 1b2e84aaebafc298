from .catalog import admin as catalog  # noqa: F401
