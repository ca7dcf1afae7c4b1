"""Policies that users write."""
