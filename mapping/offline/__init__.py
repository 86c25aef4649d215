"""A whole take played at once, and the files that hold the result."""
