"""Chances, hints, the coach and the review."""
