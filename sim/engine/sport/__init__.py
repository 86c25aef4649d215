"""What any team sport needs: bodies, a ball in flight, chance, and an agent's commitment."""
