"""Collaborative motion graphs."""
