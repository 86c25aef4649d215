"""Repeated gestures, heard in a stream, and the gaits that they set going."""
