"""Matches on the air: played live on a thread, taped for late viewers, and kept as logs."""
