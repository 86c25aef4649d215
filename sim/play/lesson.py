"""A match player as a pose space: a few stances, each paired with a run or a kick."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ...capture.archive import read_archive, write_archive
from ...mapping.bayes import BayesianMap, fit_map
from ...motion import BunrakuError
from ...motion.arrays import Floats
from .stance import GAINS, SHINS, STANDING, THIGHS, TRUNK, posed

VERSION = 1
FORWARD, LEFT, STRIDE, LEFT_KICK, RIGHT_KICK = np.eye(5)
JITTER = 0.01  # The variance of one feature.
LEAST_DIFFERENCE = 0.25  # Between two taught stances. It is a lean of 6 degrees.

# Each has its generated stance, and what it stands for. The last two cannot be taught: they are
# there because a camera sees a swing to the side better than one toward it.
_PAIRS = {
    "forward": ({TRUNK: (20, 0)}, FORWARD),
    "back": ({TRUNK: (-16, 0)}, -FORWARD),
    "left": ({TRUNK: (0, 16)}, LEFT),
    "right": ({TRUNK: (0, -16)}, -LEFT),
    "left_knee": ({THIGHS[0]: (55, 0), SHINS[0]: (-25, 0)}, STRIDE),
    "right_knee": ({THIGHS[1]: (55, 0), SHINS[1]: (-25, 0)}, -STRIDE),
    "left_kick": ({THIGHS[0]: (45, 0), SHINS[0]: (50, 0)}, LEFT_KICK),
    "right_kick": ({THIGHS[1]: (45, 0), SHINS[1]: (50, 0)}, RIGHT_KICK),
    "left_swing": ({THIGHS[0]: (0, 35), SHINS[0]: (0, 35)}, LEFT_KICK),
    "right_swing": ({THIGHS[1]: (0, -35), SHINS[1]: (0, -35)}, RIGHT_KICK),
}


class Lesson:
    """It works untaught, and each stance that is taught replaces a generated one.

    Attributes:
        rest: (9, 3), the stance that asks for nothing.
        taught: The performer's own stances, by name.
    """

    def __init__(self) -> None:
        self.rest = STANDING
        self.taught: dict[str, Floats] = {}
        self._map = self._fit()

    @classmethod
    def load(cls, path: Path) -> Lesson:
        lesson, (_, stances) = cls(), read_archive(path, "lesson", VERSION)
        rest = stances.pop("origin", STANDING)
        sound = all(
            each.shape == STANDING.shape and not (abs(each) > 1.001).any()
            for each in (rest, *stances.values())
        )
        if not sound or np.isnan(rest).any() or stances.keys() - {"rest", *_PAIRS}:
            raise BunrakuError(f"{path}: this lesson is damaged. Teach it again.")
        lesson.rest, lesson.taught = rest, stances
        lesson._map = lesson._fit()
        return lesson

    def save(self, path: Path) -> None:
        """With the rest that the stances are read from, even if that was not taught."""
        manifest = {"format": "bunraku.lesson", "version": VERSION}
        write_archive(path, manifest, {"origin": self.rest} | self.taught)

    def teach(self, name: str, stance: Floats) -> None:
        """`name` is "rest" or that of a pair, and `stance` (9, 3) is NaN where not seen."""
        if name == "rest":
            self.rest = np.where(np.isnan(stance), STANDING, stance)
        else:
            others = {"rest": self.rest} | self.taught
            for other, known in others.items():
                apart = np.linalg.norm(np.nan_to_num(GAINS * (stance - known)))
                if other != name and apart < LEAST_DIFFERENCE:
                    raise BunrakuError(
                        f"That looks like your pose for '{other.replace('_', ' ')}'. "
                        "Make it bigger, and keep the part that moves in view."
                    )
        self.taught = self.taught | {name: stance}
        self._map = self._fit()

    def read(self, stance: Floats) -> Floats:
        """How much (5,) of `FORWARD`, `LEFT`, `STRIDE` and each kick is in a stance (9, 3)."""
        x, regression = (GAINS * (stance - self.rest)).ravel(), self._map
        if (seen := np.isfinite(x)).all():
            shares, _ = regression.predict(x)
        else:
            shares, _ = regression.infer(x, seen, np.zeros(len(_PAIRS)))
        return shares @ regression.outputs

    def _fit(self) -> BayesianMap:
        changes = [
            self.taught[name] - self.rest if name in self.taught else posed(swings) - STANDING
            for name, (swings, _) in _PAIRS.items()
        ]
        inputs = np.nan_to_num(GAINS * np.array(changes)).reshape(len(_PAIRS), -1)
        return fit_map(inputs, np.array([meaning for _, meaning in _PAIRS.values()]), JITTER)
