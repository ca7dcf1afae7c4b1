"""The promises that every game keeps, and `check_game`, which tests them."""
