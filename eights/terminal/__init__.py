"""What the commands share: the plain prompt, arguments and output."""
