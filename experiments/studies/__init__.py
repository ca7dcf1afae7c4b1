"""The studies. Each plays games, computes, and returns a typed result."""
