"""The motion library of a show: its folder, its searches, and moves that fire actions."""
