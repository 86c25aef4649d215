"""Soccer: the match engine, its teams and its log."""
