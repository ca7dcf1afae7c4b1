"""Plays games in chunks on any number of cores, and keeps them in a folder."""
