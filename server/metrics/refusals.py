"""How often this process has said no, by reason."""

from __future__ import annotations

from typing import Literal, get_args

Reason = Literal[
    "other_site", "token", "wrong_secret", "too_large", "request_rate", "connections", "too_slow"
]

refusals: dict[Reason, int] = dict.fromkeys(get_args(Reason), 0)
