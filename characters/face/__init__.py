"""Faces: their movements by name, the built-in head, and a head from a photo."""

from typing import TYPE_CHECKING

from ...motion.lazy import lazy_names
from .face import Face, find_face
from .facs import ACTION_UNITS, EMOTIONS, ActionUnit, check_mood, mood_amounts
from .names import ARKIT, PRESETS

if TYPE_CHECKING:  # Sculpting needs much of SciPy, which driving a face does not.
    from .built_in import built_in_head
    from .bust import head_glb
    from .photo import SeveralFacesError, photo_head
else:
    __getattr__, __dir__ = lazy_names(__name__)

__all__ = [
    "ACTION_UNITS",
    "ARKIT",
    "EMOTIONS",
    "PRESETS",
    "ActionUnit",
    "Face",
    "SeveralFacesError",
    "built_in_head",
    "check_mood",
    "find_face",
    "head_glb",
    "mood_amounts",
    "photo_head",
]
