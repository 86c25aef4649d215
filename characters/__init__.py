"""Characters: meshes and rigs, their files, cloth, and the built-in cast."""

from typing import TYPE_CHECKING

from ..motion.lazy import lazy_names

if TYPE_CHECKING:
    from .cast.human import make_move
    from .character import Animation, Character, Mesh
    from .cloth import drape
    from .loading import load_character, load_rig
    from .rig import Rig, RigClip, RigPose, performance_clip, performance_glb
else:
    __getattr__, __dir__ = lazy_names(__name__)

__all__ = [
    "Animation",
    "Character",
    "Mesh",
    "Rig",
    "RigClip",
    "RigPose",
    "drape",
    "load_character",
    "load_rig",
    "make_move",
    "performance_clip",
    "performance_glb",
]
