"""Megafauna as people read and write it: rules files, positions, moves as text, and pictures."""
