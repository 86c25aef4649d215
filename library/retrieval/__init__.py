"""Find a move by example, or by a template."""
