"""Searches for rules that meet goals: the goals, the numbers that may move, and the search."""
