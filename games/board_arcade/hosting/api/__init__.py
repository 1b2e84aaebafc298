"""The host's interface over HTTP, for registered sites. openapi.json describes it."""
