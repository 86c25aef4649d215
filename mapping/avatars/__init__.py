"""Characters that need no teaching: humanoids, heads and props."""
