"""What can be learned from games: audits, reviews, simulations and statistics."""
