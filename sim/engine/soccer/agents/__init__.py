"""Three tiers of agents: the team, its lines and groups, and each player."""
