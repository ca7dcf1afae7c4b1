"""Twins of the plain rules, which the compiler takes in their place. They decide nothing.

In random play a branch that is guessed wrong costs more than the rule behind it, so most of them
judge a whole row or hand at once. `checks/twins.py` holds them to the plain rules.
"""

from sim.evolution.fast import cards, defences, encoding, feeding, plays, rows, view

__all__ = ["cards", "defences", "encoding", "feeding", "plays", "rows", "view"]
