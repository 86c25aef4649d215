"""What the stadium's players are made of: the human, and the show's own clips and heads."""

from .dressing_room import DressingRoom

__all__ = ["DressingRoom"]
