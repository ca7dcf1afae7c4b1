"""What the policies need to know about Pig."""
