"""Evolution for people: its sentences, its board and the way to click a move."""
