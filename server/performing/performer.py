"""One performer of a show: their source, their settings and the characters that they drive."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from ...calibration import Subject, load_subject
from ...calibration.marker_path import MarkerPath
from ...capture.sources import Source
from ...capture.sources.pictures import PictureSource
from ...capture.sources.source import Seekable
from ...capture.tracking import TrackingSettings
from ...mapping import Avatar, Puppet
from ...mapping.casting import tracking_for
from ...mapping.dressing import Dresser
from ...motion import BunrakuError, Frame
from ..messages.library import Binding
from ..messages.stage import Cloth, Performer, PerformerStatus, Playhead, Tracking
from ..show_file import PerformerEntry
from .feed import Feed, HasPictures
from .pipeline import Casting, Pipeline
from .runner import Runner
from .vmc_output import VmcOutput

Record = Callable[[int, str, Frame], None]


class LivePerformer:
    """Attributes:
    take: What plays in place of the `feed`, which runs on unheard so that no camera is let go.
    interlude: A clip that a move has started. Both of those run on unheard while it plays.
    bindings: The actions that their moves fire.
    characters: The ids of the cast members that they drive.
    tracking: What is tracked now: their `chosen_tracking`, unless a character needs other.
    chose_parts: If not, a humanoid's fingers and face are tracked too.
    """

    def __init__(self, number: int, name: str, feed: Feed, tracking: TrackingSettings) -> None:
        self.number, self.name, self.feed = number, name, feed
        self.take: Feed | None = None
        self.interlude: Feed | None = None
        self.bindings: list[Binding] | None = None
        self.characters: list[int] = []
        self.cloth: Cloth = "none"
        self.subjects: list[Subject] = []
        self._subject_files: list[str] | None = None
        self.mood: dict[str, float] = {}
        self.output: VmcOutput | None = None
        self.runner = Runner(number)
        self._casting: Casting = {}
        self._neutral: Frame | None = None
        self._record: Record | None = None
        self.chosen_tracking, self.chose_parts = tracking, False
        self.track(tracking)

    @property
    def heard(self) -> Source:
        return (self.interlude or self.take or self.feed).source

    @property
    def malformed(self) -> int:
        """Messages of their source that could not be read, if it is of a kind that has any."""
        return getattr(self.feed.source, "malformed", 0)

    @property
    def dropped(self) -> dict[str, int]:
        """Frames passed over for a newer one, by what was too busy to take them."""
        source, runner = self.heard, self.runner
        untracked = source.untracked if isinstance(source, PictureSource) else 0
        return {"tracking": untracked, "mapping": runner.dropped, "sending": runner.journey.unsent}

    @property
    def promptness(self) -> float:
        return self.runner.pipeline.smoother.promptness

    @promptness.setter
    def promptness(self, promptness: float) -> None:
        self.runner.pipeline.smoother.promptness = promptness

    def start(self, publish: Callable[[], None], record: Record) -> None:
        """`publish` is called when the runner has new blocks, and `record` with every frame."""
        self._record = record

        def send_and_publish() -> None:
            publish()
            if output := self.output:
                output.send(self.runner.pipeline.last, self.mood)

        self.runner.start(send_and_publish)
        self._listen(self.feed)

    def stop(self) -> None:
        for feed in filter(None, (self.interlude, self.take, self.feed)):
            feed.source.stop()
        self.runner.stop()
        if self.output:
            self.output.sender.close()

    def recast(self, casting: Casting) -> None:
        self.characters, self._casting = list(casting), casting
        self.runner.order(lambda pipeline: pipeline.recast(casting))
        if self.cloth != "none":
            self.wear(self.cloth)

    def follow(self, root: Path, files: list[str] | None) -> None:
        """Label raw markers as these subjects. It may take seconds, so not on the event loop."""
        subjects = [
            replace(load_subject(root / each), name=Path(each).stem) for each in files or []
        ]
        markers = MarkerPath(subjects) if subjects else None
        self.subjects, self.runner.pipeline.markers = subjects, markers
        self._subject_files = files

    def wear(self, cloth: Cloth) -> None:
        self.cloth, casting = cloth, self._casting

        def tailor() -> None:
            wearers = {k: each for k, each in casting.items() if isinstance(each, Puppet | Avatar)}
            made = {k: Dresser(cloth, each) for k, each in wearers.items() if cloth != "none"}
            if self.cloth == cloth:
                self.runner.order(lambda pipeline: pipeline.wear(made, casting))

        threading.Thread(target=tailor, daemon=True).start()  # It would hold up some frames.

    def recentre(self) -> None:
        """The present pose goes with each frame from now on, so that a take keeps it too."""
        if last := self.runner.pipeline.last:
            self._neutral = replace(last, neutral=None)
        self.runner.order(Pipeline.come_back)

    def feel(self, mood: dict[str, float]) -> None:
        self.mood = mood
        self.runner.order(lambda pipeline: pipeline.feel(mood))

    def tracking_for(self, characters: Iterable[Puppet | Avatar]) -> TrackingSettings:
        """What has to be tracked for them to drive these."""
        return tracking_for(characters, self.chosen_tracking, exact=self.chose_parts)

    def choose_tracking(self, tracking: TrackingSettings) -> None:
        """Parts that are tracked now only for a character do not become their choice."""
        changed = tracking.parts != self.tracking.parts
        parts = tracking.parts if changed else self.chosen_tracking.parts
        self.chosen_tracking = replace(tracking, parts=parts)
        self.chose_parts |= changed
        self.track(tracking)

    def track(self, tracking: TrackingSettings) -> None:
        self.tracking = tracking
        for feed in filter(None, (self.take, self.feed)):
            if isinstance(feed.source, HasPictures):
                feed.source.tracking = tracking

    def switch(self, feed: Feed, take: Feed | None) -> None:
        before = [self.feed, self.take]
        self.feed, self.take, self._neutral = feed, take, None
        self.track(self.tracking)
        self.runner.new_source()
        for old, new in zip(before, (feed, take), strict=True):
            if old and old is not new:  # A camera may take seconds to close.
                threading.Thread(target=old.source.stop, daemon=True).start()
            if new and new is not old:
                self._listen(new)

    def cut_in(self, clip: Feed | None) -> None:
        """Play `clip` in their place, or with None give the stage back to them."""
        old, self.interlude = self.interlude, clip
        self.runner.order(lambda pipeline: pipeline.cut(to_clip=clip is not None))
        if old:
            threading.Thread(target=old.source.stop, daemon=True).start()
        if clip:
            self._listen(clip)

    def playing(self) -> Seekable:
        if not isinstance(source := self.heard, Seekable):
            raise BunrakuError(f"{self.name} is live. Only a recording can be paused or scrubbed.")
        return source

    def describe(self) -> Performer:
        tracking = Tracking.model_validate(self.tracking, from_attributes=True)
        return Performer(
            id=self.number,
            name=self.name,
            source=self.feed.source.label,
            characters=self.characters,
            links=self.runner.pipeline.figure.links,
            take=self.take.spec if self.take else None,
            promptness=self.promptness,
            tracking=tracking if isinstance(self.heard, HasPictures) else None,
            cloth=self.cloth,
            mood=self.mood,
        )

    def entry(self, characters: list[str]) -> PerformerEntry:
        """As SHOW.toml has it."""
        tracking = self.chosen_tracking
        return PerformerEntry(
            name=self.name,
            source=self.feed.spec,
            characters=characters,
            promptness=self.promptness,
            track=list(tracking.parts) if self.chose_parts else None,  # pyright: ignore[reportArgumentType]
            mirror=tracking.mirror,
            seated=tracking.seated,
            cloth=self.cloth,
            subjects=self._subject_files,
            bindings=self.bindings,
        )

    def status(self) -> PerformerStatus:
        status = self.runner.status(self.heard.advice)
        if isinstance(self.heard, Seekable):
            status.playhead = Playhead.model_validate(self.heard, from_attributes=True)
        return status

    def _listen(self, feed: Feed) -> None:
        pictures = feed.source if isinstance(feed.source, PictureSource) else None

        def deliver(frame: Frame) -> None:
            own = feed.source is (self.take or self.feed).source
            if own and self._neutral:
                frame = replace(frame, neutral=self._neutral)
            if feed.source is self.heard:
                self.runner.deliver(frame, pictures and pictures.tracking_s)
            if own and self._record:  # A recording keeps the performer, even during a clip.
                self._record(self.number, self.name, frame)

        feed.source.start(deliver)
