"""All that a player reads, and what people type, read back."""
