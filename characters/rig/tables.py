"""What a file states about its humanoid joints and expressions, under VRM 1.0's names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...capture.face_names import PRESETS
from ...motion import BunrakuError
from ...motion.arrays import Floats
from ...motion.roles import ROLES
from ..gltf.constants import Json
from ..gltf.document import Document
from ..gltf.fields import extension, name_of, scalar
from .rig import Morph

ROLES_KEY, ROLES_VERSION = "bunrakuRoles", 1  # In the file's `extras`.

_OLD_THUMBS = {"ThumbProximal": "ThumbMetacarpal", "ThumbIntermediate": "ThumbProximal"}
_OLD_PRESETS = {old.lower(): name for name, old in PRESETS.items()}

Bind = tuple[int, Any, float]  # A node, the index of one of its morph targets, and a weight.


def vrm_version(document: Document) -> int | None:
    """0 for VRM 0.x, 1 for VRM 1.0, None for plain glTF."""
    with document.reading("the extensions"):
        if extension(document.json, "VRMC_vrm"):
            return 1
        return 0 if extension(document.json, "VRM") else None


def roles_entry(roles: Mapping[str, int]) -> Json:
    """The `extras` from which `read_roles` gets these back."""
    nodes = {role: int(node) for role, node in roles.items()}
    return {ROLES_KEY: {"version": ROLES_VERSION, "nodes": nodes}}


def read_roles(document: Document) -> dict[str, int]:
    """The node of each role. A role with no node of the file, such as -1, is left out."""
    with document.reading("the table of humanoid bones"):
        stated, count = _stated_roles(document), len(document.entries("nodes"))
    nodes = {role: stated.get(role) for role in ROLES}
    return {role: node for role, node in nodes.items() if type(node) is int and 0 <= node < count}


def _stated_roles(document: Document) -> dict[str, Any]:
    version = vrm_version(document)
    if version is None:
        return _own_roles(document)
    humanoid = extension(document.json, "VRMC_vrm" if version else "VRM").get("humanoid") or {}
    table = humanoid.get("humanBones") or {}
    pairs = table.items() if isinstance(table, dict) else [(b.get("bone", ""), b) for b in table]
    nodes = {name: (bone or {}).get("node") for name, bone in pairs}
    # Drafts of 1.0 still had the old thumbs.
    if version == 0 or any(name.endswith("ThumbIntermediate") for name in nodes):
        return {_with_new_thumb(name): node for name, node in nodes.items()}
    return nodes


def _with_new_thumb(name: str) -> str:
    side, thumb, bone = name.partition("Thumb")
    return side + _OLD_THUMBS.get(thumb + bone, thumb + bone)


def _own_roles(document: Document) -> dict[str, Any]:
    extras = document.json.get("extras")
    if not isinstance(extras, dict) or ROLES_KEY not in extras:
        return {}
    if extras[ROLES_KEY]["version"] > ROLES_VERSION:
        raise BunrakuError(f"{document.path}: a newer Bunraku wrote it. Update Bunraku to open it.")
    return dict(extras[ROLES_KEY]["nodes"])


def read_expressions(document: Document, morphs: Sequence[Morph]) -> dict[str, Floats]:
    """Each expression's weights (M,). One that moves no morph target is left out."""
    numbers = {(morph.node, morph.index): number for number, morph in enumerate(morphs)}
    expressions: dict[str, Floats] = {}
    with document.reading("the table of expressions"):
        nodes = list(dict.fromkeys(morph.node for morph in morphs))
        stated = _new_binds(document) if vrm_version(document) else _old_binds(document, nodes)
        for name, binds in stated:
            weights = np.zeros(len(morphs))
            for node, index, weight in binds:
                if (node, index) in numbers:
                    weights[numbers[node, index]] += weight
            if name and weights.any():
                expressions.setdefault(name, np.clip(weights, -1, 1))
    return expressions


def _new_binds(document: Document) -> Iterator[tuple[str, list[Bind]]]:
    tables = extension(document.json, "VRMC_vrm").get("expressions") or {}
    for kind in ("preset", "custom"):
        for name, entry in (tables.get(kind) or {}).items():
            binds = (entry or {}).get("morphTargetBinds") or []
            yield name, [(b.get("node"), b.get("index"), scalar(b, "weight", 1)) for b in binds]


def _old_binds(document: Document, nodes: list[int]) -> Iterator[tuple[str, list[Bind]]]:
    """VRM 0.x names meshes in place of nodes, and gives weights in percent."""
    master = extension(document.json, "VRM").get("blendShapeMaster") or {}
    groups = master.get("blendShapeGroups") or []
    presets = [_OLD_PRESETS.get(str(group.get("presetName")).lower()) for group in groups]
    for preset, group in sorted(zip(presets, groups, strict=True), key=lambda pair: not pair[0]):
        binds = [
            (node, bind.get("index"), scalar(bind, "weight", 100) / 100)
            for bind in group.get("binds") or []
            for node in nodes
            if document.entry("nodes", node)["mesh"] == bind.get("mesh")
        ]
        yield preset or _OLD_PRESETS.get(name_of(group).lower(), name_of(group)), binds
