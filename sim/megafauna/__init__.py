"""A reconstruction of Bios: Megafauna, for two to four players."""
