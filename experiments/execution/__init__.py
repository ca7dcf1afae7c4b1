"""Plays games in chunks, on the workers of a joblib back end."""
