"""The names under which sources and models know the movements of a face."""

from __future__ import annotations

import re
from collections.abc import Mapping

import numpy as np

from ...capture.face_names import ARKIT
from ...motion.arrays import Floats

Mix = Mapping[str, float]


INDEX = {name: index for index, name in enumerate(ARKIT)}

# VRM 1.0's expressions, and what VRM 0.x, VRoid, VRChat, MMD and plain English call them.
_PRESET_WORDS = {
    "aa": "a ah あ",
    "ih": "i い",
    "ou": "u uu oo う",
    "ee": "e え",
    "oh": "o お",
    "blink": "eyeblink eyesblink eyeclose eyesclose eyeclosed eyesclosed closeeyes まばたき",
    "blinkLeft": "winkleft eyecloseleft eyeclosedleft eyesclosedleft ウィンク",
    "blinkRight": "winkright eyecloseright eyeclosedright eyesclosedright ウィンク右",
    "happy": "joy happiness laugh",
    "relaxed": "fun smile",
    "sad": "sorrow sadness",
    "angry": "anger mad 怒り",
    "surprised": "surprise shocked",
    "lookUp": "eyeslookup eyesup",
    "lookDown": "eyeslookdown eyesdown",
    "lookLeft": "eyesleft",
    "lookRight": "eyesright",
}
PRESETS = tuple(_PRESET_WORDS)
_PRESET_OF = {
    word: preset
    for preset, words in _PRESET_WORDS.items()
    for word in (preset.lower(), *words.split())
}
# Words that may stand before a preset. Any other, as in "brow_angry", makes it a part of one.
_WHOLE_FACE = re.compile(r"([mf\d]|face|fcl|vrc|viseme|v|all|exp|expression|emotion|key|shape)*")
# Exporters put the name of the mesh or of the deformer before a dot, and Blender a side after one.
_OWNER = re.compile(r"^.*[.:|](?!(l|r|left|right)$)", re.IGNORECASE)
_SIDE_WORDS = {"l": "left", "left": "left", "r": "right", "right": "right"}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\x00-\x7f]+")

# A name without its side moves both; ICT and others split these two, which ARKit does not.
_SHAPES_OF = (
    {name.lower(): (name,) for name in ARKIT}
    | {
        stem.lower(): (f"{stem}Left", f"{stem}Right")
        for stem in (name.removesuffix("Left") for name in ARKIT if name.endswith("Left"))
        if stem not in ("jaw", "mouth")
    }
    | {
        name.lower() + side: (name,)
        for name in ("browInnerUp", "cheekPuff")
        for side in ("left", "right")
    }
)


def arkit_shapes(name: str) -> tuple[str, ...]:
    """The one or two of `ARKIT` that `name` means, in any case and after any prefix, or none."""
    words = _words(name)
    tails = ("".join(words[start:]) for start in range(len(words)))
    return next((_SHAPES_OF[tail] for tail in tails if tail in _SHAPES_OF), ())


def preset(name: str) -> str | None:
    """The one of `PRESETS` that `name` means."""
    words = _words(_OWNER.sub("", name[-120:]))
    for start in range(len(words)):
        prefix, found = "".join(words[:start]), _PRESET_OF.get("".join(words[start:]))
        vowel = found in PRESETS[:5]
        if found and _WHOLE_FACE.fullmatch(re.sub("(mth|mouth)$", "", prefix) if vowel else prefix):
            return found
    return None


def as_amounts(mix: Mix) -> Floats:
    """(52,) from amounts by ARKit name. A name without its side stands for both."""
    amounts = np.zeros(len(ARKIT))
    for name, amount in mix.items():
        amounts[[INDEX[shape] for shape in _SHAPES_OF[name.lower()]]] = amount
    return amounts


def _words(name: str) -> list[str]:
    """In lower case, with a side that is named first or last spelled out at the end."""
    words = [word.lower() for word in _WORD.findall(name[-120:])]
    if len(words) > 1 and words[-1] in _SIDE_WORDS:
        return [*words[:-1], _SIDE_WORDS[words[-1]]]
    if len(words) > 1 and words[0] in _SIDE_WORDS:
        return [*words[1:], _SIDE_WORDS[words[0]]]
    return words
