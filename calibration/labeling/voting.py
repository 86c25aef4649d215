"""Give each track the label that runs of the labeler gave it most, from end to end."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...motion.arrays import Floats, Ints
from .scoring import Terms, fits

LEAST_SUPPORT = 0.3  # Of a track's samples in all runs.
MOST_OVERLAP = 0.1  # Of a track's samples, with a stronger track of the same marker.
DISPUTE = 0.25  # Of the winner's votes.


def vote(
    terms: Terms, points: Floats, runs: Sequence[tuple[Ints, Ints]], lasting: float
) -> tuple[Ints, Ints]:
    """Labels (T, M) for `points` (T, P, 3), and the track (T, M) of each, or -1.

    Args:
        runs: The labels (T, M) and the tracks (T, P) of two runs.
        lasting: The frames for which a track must go on to be no ghost.
    """
    (labels, tracks), (other_labels, other_tracks) = runs
    markers = labels.shape[1]
    pieces = _pieces(tracks, other_tracks, np.where(labels == other_labels, labels, -1))
    frames, columns = np.nonzero(pieces >= 0)
    order = np.argsort(pieces[frames, columns], kind="stable")
    starts = np.append(0, np.cumsum(np.bincount(pieces[frames, columns])))
    keys, weights = [], []
    for run, _ in runs:
        when, marker = np.nonzero(run >= 0)
        keys.append(pieces[when, run[when, marker]] * markers + marker)
        weights.append(_shares(terms, points, run)[when, marker])
    ballots, which, counts = np.unique(
        np.concatenate(keys), return_inverse=True, return_counts=True
    )
    votes = np.bincount(which, np.concatenate(weights))
    chosen, named = np.full(labels.shape, -1), set()
    for ballot in np.argsort(-votes, kind="stable"):
        piece, marker = divmod(int(ballots[ballot]), markers)
        samples = order[starts[piece] : starts[piece + 1]]
        if piece in named or counts[ballot] < LEAST_SUPPORT * len(runs) * len(samples):
            continue
        open_samples = samples[chosen[frames[samples], marker] < 0]
        if len(open_samples) >= (1 - MOST_OVERLAP) * len(samples):
            chosen[frames[open_samples], marker] = columns[open_samples]
            named.add(piece)
    # Where the runs gave a marker to two lasting tracks by turns, neither can be trusted.
    for ballot in ballots[counts >= lasting]:
        piece, marker = divmod(int(ballot), markers)
        if piece not in named:
            samples = order[starts[piece] : starts[piece + 1]]
            samples = samples[chosen[frames[samples], marker] >= 0]
            given = np.array([run[frames[samples], marker] for run, _ in runs])
            won = (given == chosen[frames[samples], marker]).sum()
            if (given == columns[samples]).sum() > max(lasting, DISPUTE * won):
                chosen[frames[samples], marker] = -1
    return chosen, np.take_along_axis(
        np.pad(pieces, ((0, 0), (0, 1)), constant_values=-1), chosen, 1
    )


def _pieces(tracks: Ints, other_tracks: Ints, agreed: Ints) -> Ints:
    """(T, P), the tracks cut wherever either run cut them, or both changed their label."""
    frames, columns = np.nonzero(tracks >= 0)
    names = np.full(tracks.shape, -1)
    when, marker = np.nonzero(agreed >= 0)
    names[when, agreed[when, marker]] = marker
    order = np.argsort(tracks[frames, columns], kind="stable")
    samples = frames[order], columns[order]
    cuts = np.diff(tracks[samples], prepend=-1) != 0
    cuts |= np.diff(other_tracks[samples], prepend=-1) != 0
    known = np.flatnonzero(names[samples] >= 0)
    changed = (np.diff(names[samples][known]) != 0) & (np.diff(np.cumsum(cuts)[known]) == 0)
    cuts[known[1:][changed]] = True
    pieces = np.full(tracks.shape, -1)
    pieces[samples] = np.cumsum(cuts) - 1
    return pieces


def _shares(terms: Terms, points: Floats, labels: Ints) -> Floats:
    """(T, M), the weight of each label: more where it suits its neighbours."""
    shares = np.zeros(labels.shape)
    for frame, row in enumerate(labels):
        scores, most = fits(terms, points[frame], row)
        shares[frame] = np.maximum(scores / (most + 1), 0.05)
    return shares
