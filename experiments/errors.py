"""The error for a user's mistake."""

from sim.errors import InputError

__all__ = ["InputError"]
