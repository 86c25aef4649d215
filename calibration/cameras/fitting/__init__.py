"""From a target seen by several cameras to where they stand."""
