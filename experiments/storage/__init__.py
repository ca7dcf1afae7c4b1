"""Keeps a study in its folder, and reads the folders of every release."""
