"""The game itself: no input or output, no clock and no randomness but the seed."""
