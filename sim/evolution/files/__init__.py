"""Evolution as people read and write it: rules files, positions, and moves as text."""
