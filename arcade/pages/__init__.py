"""Plain pages that are written in the admin, on django.contrib.flatpages."""
