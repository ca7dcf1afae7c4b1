"""What Dinobot is in every game: a deck of action cards, and priority lists that sift."""
