"""Whether a calibration can be trusted, and what to do where it cannot."""
