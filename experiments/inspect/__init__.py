"""Looks at one thing: a game, a position, a policy, or a stored result."""
