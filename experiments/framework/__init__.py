"""What every study is made of: its options, its policies, its folder and its result."""
