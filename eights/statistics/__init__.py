"""The results of a person and of a household."""
