"""Reuse of captured motion: `retrieval` finds moves, and `graphs` plays them without end."""

from typing import TYPE_CHECKING

from ..motion.lazy import lazy_names

if TYPE_CHECKING:
    from . import graphs
    from .retrieval import Changes, Hit, Library, Recogniser, Recognition, Span, Templates, cut
else:
    __getattr__, __dir__ = lazy_names(__name__)

__all__ = [
    "Changes",
    "Hit",
    "Library",
    "Recogniser",
    "Recognition",
    "Span",
    "Templates",
    "cut",
    "graphs",
]
