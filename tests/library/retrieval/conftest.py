import functools

import numpy as np
import pytest

from bunraku.benchmarks.retrieval_takes import joined, performed, varied
from bunraku.library.retrieval import Motion, Templates

KINDS = ("jump", "wave", "squat", "kick", "walk")


@pytest.fixture(scope="session")
def act():
    """`act(kind, actor, attempt)` gives the main joints of a generated move, at 120 Hz."""
    plain = functools.cache(
        lambda kind, actor: performed(kind, actor, np.random.default_rng(actor))
    )
    return lambda kind, actor=0, attempt=0: varied(
        plain(kind, actor), np.random.default_rng(attempt)
    )


@pytest.fixture(scope="session")
def routine(act):
    """A long take by an actor whom `templates` never saw, and its (kind, start, end)."""
    kinds = [*KINDS, *KINDS[-2::-1]]
    take, spans = joined([act(kind, 2, at) for at, kind in enumerate(kinds)])
    return take, [(kind, *span) for kind, span in zip(kinds, spans, strict=True)]


@pytest.fixture(scope="session")
def templates(act):
    return Templates.learn({k: [act(k, n % 2, n) for n in range(4)] for k in KINDS})


@pytest.fixture(scope="session")
def motions(act):
    return [Motion.of(act(kind, n % 2, n)) for kind in KINDS for n in range(4)]
