"""The players' model, and the clips and heads in the show's `stadium` folder. All of it blocks."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from ...characters.face import ARKIT, mood_amounts
from ...characters.rig import read_rig
from ...mapping import Avatar
from ...mapping.retarget import Humanoid
from ...motion import BunrakuError
from ...sim.moves import MOVE_NAMES, captured_move
from ..access.discretion import without_folders
from ..cast import NotInShowError
from ..demo import demo_avatar, fill_cache
from ..folder import ShowFolder
from ..messages.stadium import CapturedMove, Expression, Wardrobe

EXPRESSIONS = {
    "happiness": {"happiness": 1.0},
    "sadness": {"sadness": 1.0},
    "surprise": {"surprise": 1.0},
    "anger": {"anger": 1.0},
    "effort": {"AU4": 0.7, "AU7": 0.6, "AU20": 0.5, "AU25": 0.9},
    "pain": {"AU4": 1.0, "AU6": 0.8, "AU9": 0.7, "AU20": 0.8, "AU25": 1.0, "AU43": 0.6},
    "shout": {"AU27": 0.7},
    "blink": {"AU43": 1.0},
}
CLIP_SUFFIXES = (".bvh", ".amc")


class DressingRoom:
    def __init__(self, folder: ShowFolder) -> None:
        self._folder = folder
        self._moves: dict[str, tuple[object, CapturedMove]] = {}

    @cached_property
    def human(self) -> Avatar:
        fill_cache(["human"])
        return demo_avatar("human")

    def wardrobe(self) -> Wardrobe:
        moves, faults = {}, []
        for path in self._folder.public("stadium/moves", CLIP_SUFFIXES):
            try:
                if path.stem.lower() in moves:
                    raise BunrakuError(f"{path}: another file has that move's name. Remove one.")
                moves[path.stem.lower()] = self._move(path)
            except BunrakuError as error:
                faults.append(without_folders(error, path.parent))
        return Wardrobe(
            expressions=[
                Expression(name=name, shapes=list(ARKIT), weights=mood_amounts(mood).tolist())
                for name, mood in EXPRESSIONS.items()
            ],
            moves=list(moves.values()),
            heads=[path.stem for path in self._folder.public("stadium/heads", (".glb",))],
            faults=faults,
        )

    def head(self, name: str) -> bytes:
        for path in self._folder.public("stadium/heads", (".glb",)):
            if path.stem == name:
                try:
                    return read_rig(path).glb
                except BunrakuError as error:
                    raise BunrakuError(without_folders(error, path.parent)) from None
        raise NotInShowError("The show has no head of that name.")

    def _move(self, path: Path) -> CapturedMove:
        name = path.stem.lower()
        if name not in MOVE_NAMES:
            raise BunrakuError(f"{path}: no move has that name. Use {', '.join(MOVE_NAMES)}.")
        status = path.stat()
        version = (path, status.st_mtime_ns, status.st_size)
        if name not in self._moves or self._moves[name][0] != version:
            assert isinstance(self.human.body, Humanoid)
            move = captured_move(path, name, self.human.body)
            described = CapturedMove(
                name=name,
                rate=move.clip.rate,
                moment_s=move.moment_s,
                left=move.left,
                rotations=move.clip.rotations.astype(float).round(4).ravel().tolist(),
                heights=move.clip.translations[:, 0, 1].astype(float).round(4).tolist(),
            )
            self._moves[name] = version, described
        return self._moves[name][1]
