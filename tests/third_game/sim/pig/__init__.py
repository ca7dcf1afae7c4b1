"""Pig: roll a die as often as you dare. A one loses what the turn has gathered."""
