"""What a user decides about a graph. With the motion, this is all that its file holds."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from ...motion import BunrakuError

Pair = tuple[str, str]


@dataclass(frozen=True)
class Group:
    """A part of the body with a graph of its own.

    Attributes:
        joints: Of a skeleton, the joints at which it starts: each brings all below it that no other
            group claims. Of a marker take, all its markers. Empty for the rest of the body, which
            carries the others over the floor.
        heading: Two points, from the back to the front. By default it is read from the thighs
            and the upper arms, or from the usual names of markers.
        up: Two points, from the bottom to the top.
        threshold: In place of that of the settings, and likewise `gap`.
    """

    name: str
    joints: tuple[str, ...] = ()
    _: KW_ONLY
    heading: Pair | None = None
    up: Pair | None = None
    threshold: float | None = None
    gap: int | None = None


@dataclass(frozen=True)
class Cut:
    """A node cut by hand: frames `start:stop` of a clip, played whole and joined to the rest.

    Attributes:
        clip: One of `Graph.names`.
        group: By default every group.
    """

    clip: str
    start: int
    stop: int
    group: str | None = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Attributes:
    groups: None is needed for a whole body. The rest of the body is added if it is not there.
    threshold: The largest distance, metres RMS, that a transition spans. By default it is chosen.
    gap: The frames between two cuts, and the least by which a transition jumps. By default 0.2 s.
    mirror: Adds the mirror image of each clip.
    styles: Pairs of a clip's name and its style. Nodes that do one move in several styles are
        gathered, and a player chooses first the move and then the style.
    centroids: For marker takes: new markers, each with those in whose middle it lies.
    links: For marker takes: edges to draw between markers.
    contacts: For marker takes: the markers that touch the floor. By default the lowest.
    """

    groups: tuple[Group, ...] = ()
    threshold: float | None = None
    gap: int | None = None
    mirror: bool = False
    cuts: tuple[Cut, ...] = ()
    styles: tuple[Pair, ...] = ()
    centroids: tuple[tuple[str, tuple[str, ...]], ...] = ()
    links: tuple[Pair, ...] = ()
    contacts: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for each in (self, *self.groups):
            if each.threshold is not None and not 0 < each.threshold < float("inf"):
                raise BunrakuError(
                    f"The threshold is {each.threshold:g}. Use metres above 0, such as 0.05."
                )
            if each.gap is not None and not 1 <= each.gap <= 1_000_000:
                raise BunrakuError(f"The gap is {each.gap}. Use 1 to 1,000,000 frames.")
        names = [group.name for group in self.all_groups]
        if len(set(names)) < len(names):
            raise BunrakuError(f"Two of the groups {', '.join(names)} share a name. Rename one.")
        if sum(not group.joints for group in self.groups) > 1:
            raise BunrakuError("Two groups have no joints. Only the rest of the body may be empty.")

    @property
    def all_groups(self) -> tuple[Group, ...]:
        """The rest of the body first."""
        rest = [group for group in self.groups if not group.joints] or [Group("body")]
        return (rest[0], *(group for group in self.groups if group.joints))


@dataclass(frozen=True)
class Edits:
    """What was deleted, in frames of all clips end to end, so that it outlasts a new threshold.

    Attributes:
        nodes: Each as its group, its start and its stop.
        edges: Each as its group, the frame that it leaves and the frame that it enters.
    """

    nodes: tuple[tuple[str, int, int], ...] = ()
    edges: tuple[tuple[str, int, int], ...] = ()
