"""The characters of a show, ready to be sent to viewers."""

from __future__ import annotations

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ..characters.cast import CAST_NAMES, RIGGED_NAMES
from ..characters.gltf.writer import encode_glb
from ..characters.rig import Rig
from ..mapping import Avatar, Puppet
from ..mapping.mesh_repertoire import MeshRepertoire
from ..mapping.rig_repertoire import RigRepertoire
from ..mapping.rig_shape import Channels
from ..motion import BunrakuError
from .messages.stage import CastMember, Move, RigChannels
from .wire import basis_file

BUILT_IN_CAST = (*CAST_NAMES, *RIGGED_NAMES)


class NotInShowError(BunrakuError):
    """Something was asked for by an id or a name that the show does not have."""


@dataclass(frozen=True, eq=False)
class Role:
    """One cast member: its character, what viewers need to draw it, and its file if it has one."""

    character: Puppet | Avatar
    shape: str
    files: dict[str, bytes]
    path: Path | None

    @classmethod
    def of(cls, character: Puppet | Avatar, path: Path | None = None) -> Role:
        model = character.repertoire if isinstance(character, Puppet) else character
        if isinstance(model, MeshRepertoire):
            files = {"glb": encode_glb(model.mesh, name=model.name), "basis": basis_file(model)}
        else:
            assert isinstance(model, Avatar | RigRepertoire)
            files = {"glb": model.rig.glb}
        digest = hashlib.sha256()
        for content in files.values():
            digest.update(content)
        shape = digest.hexdigest()[:20]
        return cls(character, shape, {f"{shape}.{end}": data for end, data in files.items()}, path)

    @property
    def puppet(self) -> Puppet:
        if not isinstance(self.character, Puppet):
            raise BunrakuError(f"{self.character.name} follows a performer with no teaching.")
        return self.character

    def describe(self, number: int) -> CastMember:
        character = self.character
        is_avatar = isinstance(character, Avatar)
        vertices = (character.rig if is_avatar else character.repertoire.mesh).vertices
        member = CastMember(
            id=number,
            name=character.name,
            shape=self.shape,
            floor=character.floor,
            low=tuple(vertices.min(axis=0).tolist()),
            high=tuple(vertices.max(axis=0).tolist()),
            walks=character.kind == "humanoid"
            if is_avatar
            else character.repertoire.global_motion.walks,
        )
        if is_avatar:
            member.kind, member.has_face = character.kind, character.face is not None
            member.rig = _described(character.rig, character.channels)
            return member
        repertoire, member.taught = character.repertoire, character.taught
        member.moves = [Move(name=m.name, frames=len(m), loops=m.loops) for m in repertoire.moves]
        if isinstance(repertoire, RigRepertoire):
            member.rig = _described(repertoire.rig, repertoire.space.channels)
        return member


def _described(rig: Rig, channels: Channels) -> RigChannels:
    return RigChannels(
        turning=channels.turning.tolist(),
        sliding=channels.sliding.tolist(),
        morphs=[(rig.morphs[at].node, rig.morphs[at].index) for at in channels.morphing],
    )


class Cast:
    """Ids count from 0, and last as long as the server runs.

    Attributes:
        members: What viewers are told, in the order of the ids.
    """

    def __init__(self) -> None:
        self.roles: list[Role] = []
        self.members: list[CastMember] = []

    def __getitem__(self, number: int) -> Role:
        if not 0 <= number < len(self.roles):
            raise NotInShowError(f"No cast member has the id {number}.")
        return self.roles[number]

    def put(self, role: Role, number: int | None = None) -> int:
        """Add a member, or replace the one with this id."""
        number = len(self.roles) if number is None else number
        self.roles[number : number + 1] = [role]
        self.members[number : number + 1] = [role.describe(number)]
        return number

    def named(self, name: str) -> int | None:
        wanted = name.strip().casefold()
        return next((each.id for each in self.members if each.name.casefold() == wanted), None)

    def find(self, text: str) -> int:
        """The id that `text` gives as a name, in any letter case, or else as a number."""
        number = self.named(text)
        if number is None and text in (str(each.id) for each in self.members):
            number = int(text)
        if number is None:
            known = ", ".join(each.name for each in self.members) or "none"
            raise NotInShowError(f"No character is called '{text}'. The show has {known}.")
        return number

    def unused_name(self, name: str, reserved: Collection[str] = ()) -> str:
        names = (name if count == 1 else f"{name} {count}" for count in range(1, 10_000))
        return next(
            each for each in names if self.named(each) is None and each.casefold() not in reserved
        )

    def shape_file(self, name: str) -> bytes:
        for role in self.roles:
            if name in role.files:
                return role.files[name]
        raise NotInShowError("No cast member has this shape.")
