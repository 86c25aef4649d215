"""A lab's captured clips as the moves of a match's players. See docs/reference/stadium.md."""

from .captured import MOVE_NAMES, Move, captured_move

__all__ = ["MOVE_NAMES", "Move", "captured_move"]
