"""Judges the moves of stored games."""
