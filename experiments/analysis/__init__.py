"""Adds chunks of games up into the tables that several studies share."""
