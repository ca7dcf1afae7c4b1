"""From what a user asks to what is played: options, policies, rules and the study's frame."""
