"""Find a move by example, or by a template. See docs/reference/library.md.

library, changes = Library().updated(["takes"])   # or Library.load(path); .save(path)
hits = library.search(query := load_motion("squat.mp4"), top=10, mirror=True)
stretch = library.motion(hits[0].file).stretch(hits[0].start, hits[0].end)
stretch.joints(), stretch.features(), self_similarity(stretch), library.search(stretch)
warping_path(stretch, matched_part(query, [stretch]))   # In steps, RATE a second.
write_motion(cut(hits[0].file, hits[0].start, hits[0].end), "hit.bvh")

templates = Templates.learn({"squat": [stretch]})   # or Templates.load(path); .save(path)
templates.annotate(take), [template.matrix() for template in templates]
recogniser = Recogniser(templates, mirrored=True)
recogniser.step(frame), recogniser.recent(3.0)
"""

from .body import RATE
from .distances import DISTANCES, self_similarity
from .features import FEATURE_GROUPS, FEATURES
from .learning import Template
from .library import Changes, Hit, Library
from .live import Recogniser, Recognition
from .motion import Motion
from .queries import matched_part, warping_path
from .takes import cut, load_motion
from .templates import Span, Templates

__all__ = [
    "DISTANCES",
    "FEATURES",
    "FEATURE_GROUPS",
    "RATE",
    "Changes",
    "Hit",
    "Library",
    "Motion",
    "Recogniser",
    "Recognition",
    "Span",
    "Template",
    "Templates",
    "cut",
    "load_motion",
    "matched_part",
    "self_similarity",
    "warping_path",
]
