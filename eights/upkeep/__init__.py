"""Looking after a store: checking the whole file, mending its index, backup, rescue and restore."""
