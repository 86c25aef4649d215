"""A capture volume from cameras: calibration, its verdict, and triangulation."""
