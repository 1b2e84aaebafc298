"""Why the server closes a socket."""

BAD_PASS = 4401
NO_SUCH_TABLE = 4404
SILENT = 4408
TRY_LATER = 4503
OVER_LIMIT = 4429
