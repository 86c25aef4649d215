"""From a performer to a character: the method of Rhodin et al., "Interactive Motion Mapping"."""

from .avatars.avatar import Avatar
from .avatars.player import AvatarPlayer
from .offline.animating import animate
from .offline.performance import Performance
from .posing import Pose
from .puppet import Puppet
from .puppet_file import load_puppet, save_puppet
from .puppeteer import Puppeteer
from .teaching import teach

__all__ = [
    "Avatar",
    "AvatarPlayer",
    "Performance",
    "Pose",
    "Puppet",
    "Puppeteer",
    "animate",
    "load_puppet",
    "save_puppet",
    "teach",
]
