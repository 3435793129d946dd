"""The command line: thin commands, grouped by use, and what they print."""
