"""A show published to an MQTT broker, and the relays that serve it. See docs/deployment.md."""
