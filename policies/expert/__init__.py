"""The learned player: what it notices, its net, its weights, and how it learns from a game."""
