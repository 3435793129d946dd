"""The record against the seed, the rules and the bots."""
