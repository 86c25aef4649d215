"""The HTTP routes, one file a subject. See docs/reference/control.md."""
