"""The command line and the show. It is used through its commands and routes, and not imported."""

__all__: list[str] = []
