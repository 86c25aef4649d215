"""From one message to every viewer's socket. A show and a relay share all of it."""
