"""The JSON message that carries one frame of points. See docs/formats.md."""

from __future__ import annotations

import json
import math
from itertools import chain
from typing import Annotated, NotRequired

import numpy as np
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from ..motion import BunrakuError, Frame
from ..motion.arrays import present

MAX_POINTS = 1000
MAX_NAME_LENGTH = 200
FARTHEST_M = 1e6
MISSING = (math.nan,) * 3


@with_config(ConfigDict(strict=True))
class _PointMessage(TypedDict):
    t: Annotated[float, Field(allow_inf_nan=False)]
    points: Annotated[list[tuple[float, float, float] | None], Field(max_length=MAX_POINTS)]
    names: NotRequired[tuple[Annotated[str, Field(max_length=MAX_NAME_LENGTH)], ...] | None]


_PARSER = TypeAdapter(_PointMessage)


def decode_points(text: str | bytes) -> Frame:
    try:
        message = _PARSER.validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
        where = ".".join(map(str, fault["loc"])) or "the message"
        raise BunrakuError(f"Bad point message. In {where}: {fault['msg']}.") from None
    rows, names = message["points"], message.get("names")
    if names is not None and len(names) != len(rows):
        raise BunrakuError(f"Bad point message: {len(names)} names for {len(rows)} points.")
    flat = np.fromiter(chain.from_iterable([row or MISSING for row in rows]), np.float64)
    if np.fmax.reduce(np.abs(flat), initial=0) > FARTHEST_M:
        raise BunrakuError(f"Bad point message: a point is over {FARTHEST_M:g} metres away.")
    points = flat.reshape(-1, 3)
    points[~present(points)] = np.nan
    return Frame(message["t"], points, names)


def encode_points(frame: Frame) -> str:
    rows = np.round(frame.points.astype(np.float64), 5).tolist()
    points = [None if math.isnan(sum(row)) else row for row in rows]
    names = {} if frame.names is None else {"names": frame.names}
    return json.dumps({"t": frame.t, **names, "points": points})
