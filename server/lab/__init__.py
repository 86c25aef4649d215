"""The Lab page's work: a day's takes, their edits and their exports. See docs/reference/lab.md."""
