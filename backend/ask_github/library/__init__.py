"""What operators edit: the shipped prompts and their overrides."""
