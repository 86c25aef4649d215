"""What to track, and how."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from ...motion import BunrakuError

PARTS = ("body", "hands", "face")


@dataclass(frozen=True)
class TrackingSettings:
    """Attributes:
    parts: Any of body, hands and face. They are kept in that order.
    mirror: Track the mirror image, so that the figure moves as the performer's reflection
        would: their right hand moves the `left_` points, on the right of the screen.
    seated: Leave out the legs.
    """

    parts: tuple[str, ...] = ("body",)
    _: KW_ONLY
    mirror: bool = True
    seated: bool = False

    def __post_init__(self) -> None:
        choices = "Choose from body, hands and face."
        if not isinstance(self.parts, tuple | list) or not self.parts:
            raise BunrakuError(f"Tracking needs a list of one or more parts. {choices}")
        for part in self.parts:
            if part not in PARTS:
                raise BunrakuError(f"{str(part)[:40]!r} cannot be tracked. {choices}")
        for name in ("mirror", "seated"):
            if not isinstance(getattr(self, name), bool):
                raise BunrakuError(f"The tracking setting '{name}' is either true or false.")
        object.__setattr__(self, "parts", tuple(part for part in PARTS if part in self.parts))
