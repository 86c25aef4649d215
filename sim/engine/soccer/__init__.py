"""Soccer: its world, its laws, the play of the ball, and the three tiers of agents."""
