"""The JSON of the Graphs page. See docs/reference/graphs-page.md."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from .control import Name

MOST_ACTS = 50
_Metres = Annotated[float, Field(gt=-1000, lt=1000)]
_Share = Annotated[float, Field(ge=-1, le=2)]
_Pair = tuple[str, str]


class GraphGroup(BaseModel):
    """A part of the body with a graph of its own. The one without joints is the rest."""

    name: Name
    joints: tuple[str, ...] = ()
    heading: _Pair | None = None  # From the back to the front.
    up: _Pair | None = None
    threshold: float | None = None  # Metres. Without one, it is chosen.
    gap: int | None = None  # Frames.


class GraphCut(BaseModel):
    clip: str
    start: int
    stop: int
    group: str | None = None


class GraphSettings(BaseModel):
    """As `library.graphs.Settings`."""

    groups: tuple[GraphGroup, ...] = ()
    threshold: float | None = None
    gap: int | None = None
    mirror: bool = False
    cuts: tuple[GraphCut, ...] = ()
    styles: tuple[_Pair, ...] = ()
    centroids: tuple[tuple[Name, tuple[str, ...]], ...] = ()
    links: tuple[_Pair, ...] = ()
    contacts: tuple[str, ...] = ()


class GraphPlay(BaseModel):
    """How a graph is played, on the page or as a source. A path and a performer take one act."""

    model_config = ConfigDict(extra="forbid")

    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    twist: Annotated[float, Field(ge=0, le=180)] | None = None  # Degrees.
    balance: Annotated[float, Field(ge=0, le=10)] | None = None  # Metres.
    choice: Literal["random", "weighted", "ahead"] = "ahead"
    style: str | None = None
    couple: bool = False  # A graph of one dancer partners itself.
    acts: Annotated[int, Field(ge=1, le=MOST_ACTS)] = 1  # Dancers or couples on the floor.
    path: Annotated[list[tuple[_Metres, _Metres]], Field(max_length=2000)] = []  # x and z.
    live: str | None = None  # A group, or in a couple "leader" or "follower".
    performer: int = 0  # Who takes `live`.


class GraphBody(BaseModel):
    """A dancer's points: one for each name, and then the tips of the outermost bones."""

    names: list[str]
    points: int
    links: list[tuple[int, int]]
    roles: dict[str, int]
    groups: list[int]  # For each point.
    markers: bool


class GraphNode(BaseModel):
    id: int  # Its first frame in all clips end to end.
    clip: str
    start: int
    stop: int


class GraphEdge(BaseModel):
    id: int
    source: int
    target: int
    blended: bool
    distance: float


class GraphNetwork(BaseModel):
    """One group's graph."""

    name: str
    threshold: float
    gap: int
    kept: float
    nodes: list[GraphNode]
    edges: list[GraphEdge]


class GraphClip(BaseModel):
    """What can be played: a clip, a couple's two, or their mirror image."""

    name: str
    files: list[str]  # None for a mirror image.
    frames: int


class GraphPlaces(BaseModel):
    """Where nodes were dragged to, by group and id, as shares of the drawing's width and height."""

    places: dict[str, dict[int, tuple[_Share, _Share]]] = {}


class GraphSheet(GraphPlaces):
    """The open project."""

    name: str
    revision: int  # Changes whenever the graph does.
    built_in: bool
    unsaved: bool
    saved: list[str]  # The projects in the show's folder.
    clips: list[GraphClip]
    couples: bool
    pairable: bool  # The clips come in twos of one length.
    rate: float
    settings: GraphSettings
    bodies: list[GraphBody]  # One for each dancer.
    networks: list[GraphNetwork]
    problem: str  # Why there are no networks.
    deleted: int
    play: GraphPlay
    can_undo: bool
    can_redo: bool
    warnings: list[str]


class GraphArrival(BaseModel):
    clip: str | None  # Its name, unless it was a skeleton or a project.
    warnings: list[str]


class GraphClips(BaseModel):
    files: list[str]  # Of the project, or sent since.
    couples: bool = False
    fresh: bool = False  # They start a new project.


class GraphName(BaseModel):
    name: Name
    replace: bool = False


class GraphPiece(BaseModel):
    group: str
    kind: Literal["node", "edge"]
    id: int


class GraphReel(BaseModel):
    """Comes before the points of a clip, a node or an edge."""

    rate: float
    frames: int
    bodies: list[GraphBody]


class GraphPoise(BaseModel):
    x: float  # Of the centre of mass.
    z: float
    imbalance: float  # Metres.
    twist: float  # Degrees.


class GraphBeat(BaseModel):
    """Comes before the points of every dancer. Nodes and edges are the first one's, by group."""

    revision: int
    t: float
    nodes: list[int | None]
    edges: list[int | None]
    poises: list[GraphPoise]  # Of the first dancers.
    softened: list[str]
    collisions: int  # So far.
    advice: str
