"""Games that are declared: the author writes the state and the moves, and the hooks are derived."""
