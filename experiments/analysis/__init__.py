"""Adds chunks of games up into the rows of tables."""
