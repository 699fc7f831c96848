from store_support import log, server, settings  # noqa: F401
