"""Finding by name what a user has named."""

from __future__ import annotations

import difflib
from collections.abc import Sequence

from ...motion import BunrakuError
from ...motion.wording import listed


def index_of(name: str, names: Sequence[str], kind: str = "joint") -> int:
    """Letter case and a subject's prefix, as in `Ann:LTOE`, matter only where they must."""
    if name in names:
        return names.index(name)
    wanted = name.casefold()
    alike = [
        at
        for at, each in enumerate(names)
        if wanted in (each.casefold(), each.rpartition(":")[2].casefold())
    ]
    if len(alike) == 1:
        return alike[0]
    close = [names[at] for at in alike] or difflib.get_close_matches(name, names, 1)
    advice = (
        f"Did you mean '{close[0]}'?" if close else f"Choose from {listed(names, 60) or 'none'}."
    )
    raise BunrakuError(f"No {kind} '{name}'. {advice}")
