"""A body without markers, from its landmarks in several views."""
