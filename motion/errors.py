"""The one exception and the one warning that are meant for users."""

import warnings


class BunrakuError(Exception):
    """Bad usage or bad input. The message names the cause and what to do, and is shown as it is."""


class BunrakuWarning(UserWarning):
    """The work went on, but the user should know what was assumed or left out."""


def warn(message: str) -> None:
    warnings.warn(message, BunrakuWarning, stacklevel=3)
