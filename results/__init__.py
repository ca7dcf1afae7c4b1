"""The current studies, and the code that rebuilds them."""
