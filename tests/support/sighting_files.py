"""Image points as the CSV that a user's own tracker would write."""

import csv

import numpy as np

from bunraku.calibration.cameras.sightings_file import _FORMULA, COLUMNS


def write_sightings(sightings, path):
    cameras, points = (
        ["'" + name if name.startswith(_FORMULA) else name for name in names]
        for names in (sightings.cameras, (*sightings.points, ""))
    )
    order = np.lexsort((sightings.camera, sightings.frame))
    columns = (sightings.frame, sightings.camera, sightings.point, *sightings.pixels.T)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        writer.writerows(
            (frame, cameras[camera], points[point], f"{x:.3f}", f"{y:.3f}")
            for frame, camera, point, x, y in zip(
                *(c[order].tolist() for c in columns), strict=True
            )
        )
