"""A person drives a humanoid rig, with no teaching."""

from .humanoid import Humanoid, find_humanoid
from .offline import retarget_take
from .retargeter import Retargeter

__all__ = ["Humanoid", "Retargeter", "find_humanoid", "retarget_take"]
