from dataclasses import replace

import numpy as np
import pytest

from bunraku.benchmarks.retrieval_takes import joined, varied
from bunraku.library.retrieval import FEATURES, Motion, Recogniser, Templates
from bunraku.library.retrieval.body import mirror_image
from bunraku.library.retrieval.fuzzy import near_keyframes
from bunraku.library.retrieval.search import Corpus
from bunraku.motion import BunrakuError, Frame


def agree(spans, truth):
    """Whether each (name, start, end) shares at least half its frames with the true one."""
    return len(spans) == len(truth) and all(
        name == kind and min(b, end) - max(a, start) > 0.5 * (max(b, end) - min(a, start))
        for (name, a, b), (kind, start, end) in zip(spans, truth, strict=True)
    )


def marked(templates, take, **options):
    spans = sorted(templates.annotate(take, **options), key=lambda span: span.start)
    return [(span.name, span.start, span.end) for span in spans]


def heard(recogniser, take, every=4, since=0.0):
    frames = (take.frame(at) for at in range(0, len(take), every))
    told = [r for frame in frames for r in recogniser.step(replace(frame, t=frame.t + since))]
    told += recogniser.finish()
    return [(r.name, 120 * (r.start_s - since), 120 * (r.end_s - since)) for r in told]


def test_a_long_take_of_a_new_actor_is_annotated(templates, routine, tmp_path):
    take, truth = routine
    templates.save(tmp_path / "moves.templates")
    assert agree(marked(Templates.load(tmp_path / "moves.templates"), take), truth)


def test_what_was_not_learnt_is_not_believed(templates, act):
    others = Templates(template for template in templates if template.name != "wave")
    assert others.annotate(act("wave", 2)) == templates.annotate(act("idle", 2)) == []


def test_wildcards_stand_where_the_examples_disagree(act):
    rng = np.random.default_rng(0)
    examples = [varied(act("squat"), rng, arms) for arms in (None, act("wave")) * 2]
    (template,) = Templates.learn({"squat": examples})
    middle = dict(zip(FEATURES, template.matrix()[len(template.rows) // 2], strict=True))
    assert (middle["left_knee_bent"], middle["left_hand_in_front"], middle["upside_down"]) == (
        1,
        0.5,
        0,
    )


def test_keyframes_spare_most_steps_and_lose_nothing(templates, routine):
    motion = Motion.of(joined([routine[0]] * 3)[0])
    assert len(motion) > 900 and agree(
        marked(templates, motion), marked(templates, motion, scan=True)
    )
    squat = next(template for template in templates if template.name == "squat")
    assert 0.1 < near_keyframes(Corpus([motion]).index, squat.pattern).mean() < 0.6


def test_mirror_images_on_request(templates, act):
    left = Motion.of(act("wave", 2)).mirrored()
    assert templates.annotate(left) == []
    assert [(s.name, s.mirrored) for s in templates.annotate(left, mirror=True)] == [("wave", True)]


def test_an_example_must_hold_a_move(act):
    take = act("wave")
    with pytest.raises(BunrakuError, match=r"'blink' shows a person for 0\.1 s"):
        Templates.learn({"blink": [replace(take, points=take.points[:10])]})


@pytest.mark.parametrize("every", [1, 4, 12])
def test_each_move_is_told_once_at_any_rate(templates, routine, every):
    take, truth = routine
    assert agree(heard(Recogniser(templates), take, every, since=1.7e9), truth)


def test_a_webcams_noisy_reflection_is_recognised(templates, routine):
    take, truth = routine
    points = mirror_image(take.points) + np.random.default_rng(0).normal(0, 0.01, take.points.shape)
    points[::20] = np.nan
    assert agree(heard(Recogniser(templates, mirrored=True), replace(take, points=points)), truth)


def test_a_stream_may_jump_in_time_or_lose_its_person(templates, act):
    recogniser, squat = Recogniser(templates), act("squat", 2)
    for since in (50.0, 0.0, 1e6):
        assert [name for name, *_ in heard(recogniser, squat, since=since)] == ["squat"]
    assert recogniser.step(Frame(0.0, np.zeros((3, 3)))) == []
    assert "leftUpperArm" in recogniser.fault and recogniser.recent(2) is None
    assert len(heard(recogniser, squat)) == 1 and recogniser.fault is None


def test_the_last_seconds_are_those_of_the_take(act):
    recogniser, take = Recogniser(), act("kick")
    assert heard(recogniser, take, every=1) == []
    recent = recogniser.recent(30)
    assert np.allclose(recent.poses, Motion.of(take).poses[: len(recent)], atol=1e-5)
    assert len(recogniser.recent(1)) == 15
