"""Twins of the bots' plain code, which the compiler takes in its place. They decide nothing.

Evolution's own lie in `policies/evolution/fast/`.
`checks/twins.py` holds all to the plain bots.
"""

from policies.fast import expert, greedy, sieve, training

__all__ = ["expert", "greedy", "sieve", "training"]
