"""Evolution, for two to six players."""
