"""Asks questions of the games. Users reach it through `dinolab`."""
