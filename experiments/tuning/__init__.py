"""The tuner: what may change, how candidates race, and where trials are kept."""
