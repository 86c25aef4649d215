"""Several calibrated cameras as one live source."""
