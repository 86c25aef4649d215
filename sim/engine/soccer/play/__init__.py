"""What happens between players and the ball: kicks, touches, saves and duels."""
