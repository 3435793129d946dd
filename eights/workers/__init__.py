"""Long work, spread over processes."""
