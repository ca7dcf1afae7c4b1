"""Twins of Evolution's bots, which the compiler takes in their place. They decide nothing."""

from policies.evolution.fast import dinobot, features, plays

__all__ = ["dinobot", "features", "plays"]
