"""People against policies, in a browser."""
