"""Reuse of captured motion: `retrieval` finds moves, and `graphs` plays them without end."""
