"""Names put into a sentence, for errors and warnings."""

from collections.abc import Iterable


def listed(names: Iterable[str], most: int = 8) -> str:
    """As in "a, b and 3 more"."""
    names = list(names)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def all_of(names: Iterable[str]) -> str:
    """As in "a, b and c". There must be at least one."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
