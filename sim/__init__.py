"""The games' rules and the loop that plays them. Nothing here knows who plays well."""
