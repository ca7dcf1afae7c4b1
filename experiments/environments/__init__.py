"""The games for learning agents: many at once over NumPy arrays, or one through PettingZoo."""
