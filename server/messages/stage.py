"""The JSON of /ws/view: the scene and the status. See docs/formats.md."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

PROTOCOL = 1
Cloth = Literal["none", "cape", "banner", "flag"]
SourceState = Literal["waiting", "live", "lost"]


class Move(BaseModel):
    """One of a character's example animations, at 30 frames a second."""

    name: str
    frames: int
    loops: bool  # Whether it ends where it begins, so that a cyclic gesture can drive it.


class RigChannels(BaseModel):
    """What the values of a rig's pose stand for. Nodes and targets count as in its GLB."""

    turning: list[int]  # Nodes with a rotation.
    sliding: list[int]  # Nodes with a translation.
    morphs: list[tuple[int, int]]  # A node, and a morph target of its mesh.


class CastMember(BaseModel):
    """A character that can be on stage. Lengths are in its own units."""

    id: int
    name: str
    shape: str  # Its files are /shapes/SHAPE.glb and, for a mesh, /shapes/SHAPE.basis.
    floor: float  # The height of the ground that it stands on.
    low: tuple[float, float, float]  # With `high`, the box around its rest pose.
    high: tuple[float, float, float]
    walks: bool  # Whether its examples taught it to travel.
    taught: bool = True  # Until it is, it only idles.
    moves: list[Move] = []
    kind: Literal["puppet", "humanoid", "head", "prop"] = "puppet"  # Only a puppet needs teaching.
    rig: RigChannels | None = None  # Null for a mesh.
    has_face: bool = False  # Whether moods and a tracked face show on it.


class Tracking(BaseModel):
    """What to find in a camera's pictures."""

    parts: list[Literal["body", "hands", "face"]]
    mirror: bool  # The performer's right hand is then the figure's left, as in a mirror.
    seated: bool


class Performer(BaseModel):
    """Someone in front of a source, and the cast members that they drive now."""

    id: int
    name: str
    source: str
    characters: list[int]
    links: list[tuple[int, int]]  # Pairs of the shown points to join with a line.
    take: str | None = None  # The take that plays in place of the source.
    promptness: float = 0.5  # From 0, steady, to 1, prompt.
    tracking: Tracking | None = None  # Null if the source never has pictures.
    cloth: Cloth = "none"  # What their characters wear.
    mood: dict[str, float] = {}  # Emotions and action units from 0 to 1, added to their face.


class Scene(BaseModel):
    """All that a viewer needs to make sense of pose frames."""

    cast: list[CastMember]
    performers: list[Performer]


class Hello(BaseModel):
    """The first message on /ws/view."""

    type: Literal["hello"] = "hello"
    protocol: int = PROTOCOL
    version: str
    scene: Scene


class SceneChanged(BaseModel):
    """Replaces the scene of the hello."""

    type: Literal["scene"] = "scene"
    scene: Scene


class Playhead(BaseModel):
    """Where a recording is playing."""

    position_s: float
    seconds: float
    paused: bool


class Recording(BaseModel):
    """The take that is being written."""

    name: str
    seconds: float


class PerformerStatus(BaseModel):
    """How one performer's source is doing."""

    id: int
    state: SourceState
    message: str  # What is wrong and what to do, or empty.
    rate: float  # Input frames a second.
    delay_ms: float  # From a frame's arrival at the server to its pose being sent.
    dropped: int  # Input frames passed over for a newer one.
    playhead: Playhead | None = None


class Status(BaseModel):
    """Sent twice a second."""

    type: Literal["status"] = "status"
    performers: list[PerformerStatus]
    viewers: int
    recording: Recording | None = None
    notice: str = ""  # What is wrong with the show as a whole, such as a full disk.


ServerMessage = Hello | SceneChanged | Status
