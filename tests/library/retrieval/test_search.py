from dataclasses import replace

import numpy as np
import pytest

from bunraku.benchmarks.retrieval_takes import joined, varied
from bunraku.library.retrieval import DISTANCES, Library, Motion, load_motion, matched_part, search
from bunraku.library.retrieval.search import Corpus
from bunraku.motion import BunrakuError

JUMPS, WAVES, SQUATS, KICKS = (set(range(first, first + 4)) for first in (0, 4, 8, 12))


def found(corpus, query, **options):
    return {hit.motion for hit in corpus.search(Motion.of(query), 4, **options)}


@pytest.fixture(scope="module")
def corpus(motions):
    return Corpus(motions)


@pytest.mark.parametrize("distance", DISTANCES)
def test_another_actor_finds_the_same_move(corpus, act, distance):
    assert found(corpus, act("squat", 2), distance=distance) == SQUATS
    assert found(corpus, act("kick", 2), distance=distance) == KICKS


def test_hits_are_stretches_inside_a_long_take(routine, act):
    take, truth = routine
    motion = Motion.of(take)
    hits = sorted(
        motion.span(h.first, h.last) for h in Corpus([motion]).search(Motion.of(act("kick")), 2)
    )
    kicks = [span[1:] for span in truth if span[0] == "kick"]  # With their still ends.
    inside = np.subtract(hits, kicks) * (1, -1)
    assert inside.min() >= 0 and inside.max() < 80


def test_the_index_picks_what_a_scan_finds(corpus, act, monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 0)
    query = Motion.of(act("jump", 2))
    chosen = corpus.index.likely(search.Pattern.of(query), 200)
    assert 200 <= chosen.sum() < 0.5 * len(chosen)
    assert found(corpus, query) == found(corpus, query, scan=True) == JUMPS


def test_mirror_images_only_on_request(corpus, act):
    left = Motion.of(act("wave", 2)).mirrored()
    plain, both = (corpus.search(left, 4, mirror=mirror) for mirror in (False, True))
    assert {hit.motion for hit in both} == WAVES and all(hit.mirrored for hit in both)
    assert not any(hit.mirrored for hit in plain) and plain[0].cost > 3 * both[0].cost
    one_side = {"features": ["left_hand_raised"], "tolerance": 0}
    assert found(corpus, left, mirror=True, **one_side) == WAVES


def test_the_chosen_features_decide(corpus, act):
    both = varied(act("squat", 2), np.random.default_rng(0), arms=act("wave", 2))
    assert found(corpus, both, features=["lower"]) == SQUATS
    assert found(corpus, both, features=["Upper"]) == WAVES
    with pytest.raises(BunrakuError, match=r"No feature or group 'legs'.*upper, lower, whole"):
        found(corpus, both, features=["legs"])


def test_tolerance_widens_an_exact_search(corpus, motions):
    exact, fuzzy, loose = (corpus.search(motions[12], 50, tolerance=n) for n in (0, 2, 8))
    assert exact[0].motion == 12 and {hit.motion for hit in exact} <= KICKS
    assert len(exact) < len(fuzzy) < len(loose)


def test_a_seated_camera_and_a_hip_centred_one(corpus, act):
    wave, squat = act("wave", 2), act("squat", 2)
    seated = wave.points.copy()
    seated[:, 7:] = np.nan
    assert found(corpus, replace(wave, points=seated)) == WAVES
    noise = np.random.default_rng(0).normal(0, 0.02, squat.points.shape)
    centred = squat.points - squat.points[:, 7:9].mean(axis=1, keepdims=True) + noise
    assert found(corpus, replace(squat, points=centred[::12], rate=10.0)) == SQUATS


def test_a_query_of_repeats_finds_single_moves(corpus, act):
    thrice, _ = joined([act("squat", 2, attempt) for attempt in range(3)])
    hits = corpus.search(Motion.of(thrice), 4)
    assert {hit.motion for hit in hits} == SQUATS and hits[0].cost < 0.2


def test_standing_before_and_after_a_move_does_not_count(corpus, act):
    squat = act("squat", 2)
    close, loose = (
        Motion.of(replace(squat, points=np.pad(squat.points, ((n, n), (0, 0), (0, 0)), "edge")))
        for n in (0, 240)
    )
    (best,), hits = corpus.search(close, 1), corpus.search(loose, 4)
    assert {hit.motion for hit in hits} == SQUATS
    assert hits[0].cost == pytest.approx(best.cost, abs=0.01)
    assert len(matched_part(loose, [close])) <= len(close)
    assert matched_part(loose, [close], tolerance=2) is loose
    assert len(matched_part(loose.steps(0, 20), [close])) == 20  # A held pose.


def test_an_empty_library_and_a_single_frame(corpus, act):
    take = act("squat")
    assert Library().search(take) == Library().search(take, tolerance=0) == []
    assert len(found(corpus, replace(take, points=take.points[:1]))) >= 1


def test_markers_and_a_video_find_captured_skeletons(real_data, monkeypatch):
    pytest.importorskip("mediapipe")
    monkeypatch.setenv("BUNRAKU_MODELS", str(real_data / "models"))
    clips, pair = real_data / "mocap" / "retrieval", real_data / "mocap" / "paired" / "cmu-02_01"
    some = [sorted(folder.glob("*.amc"))[::5] for folder in clips.iterdir()]
    library, _ = Library().updated([pair / "motion.amc", *(f for files in some for f in files)])
    assert library.search(load_motion(pair / "markers.c3d"))[0].file.name == "motion.amc"
    hits = library.search(load_motion(real_data / "footage" / "body" / "squats.mp4"), 3)
    assert [hit.file.parent.name for hit in hits] == ["squat1Reps"] * 3
