"""Games among bots: simulations and tournaments."""
