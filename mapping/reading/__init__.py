"""From a performer's points to features, and from those to a character's latent."""
