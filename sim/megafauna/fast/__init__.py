"""Twins of the plain rules, which the compiler takes in their place. They decide nothing.

`checks/twins.py` holds them to the plain rules.
"""

from sim.megafauna.fast import actions, contests, encoding, geography, view

__all__ = ["actions", "contests", "encoding", "geography", "view"]
