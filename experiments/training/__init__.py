"""Teaches a learned player: who it plays, the games, and the steps that its weights take."""
