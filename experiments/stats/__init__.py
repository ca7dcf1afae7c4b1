"""Estimates and their intervals: pure functions on numbers and arrays."""
