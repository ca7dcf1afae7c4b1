"""Megafauna's part of each policy."""
