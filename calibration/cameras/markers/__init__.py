"""Bright markers: from blobs in pictures to an unlabeled cloud."""
