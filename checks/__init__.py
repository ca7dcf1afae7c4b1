"""Long checks of what the docs claim. The tests run a quick, seeded part of some."""
