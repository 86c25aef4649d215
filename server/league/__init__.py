"""The leagues behind the League page."""
