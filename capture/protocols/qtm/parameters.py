"""The XML in which QTM names its markers and bodies."""

from __future__ import annotations

import re
from typing import NamedTuple
from xml.etree import ElementTree

from ....motion.axes import Up
from ...formats.names import printable
from ..decoder import BadPacket
from ..fields import LONGEST_NAME

_UPS: dict[str, Up] = {"X": "x", "Y": "y", "Z": "z"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Parameters(NamedTuple):
    markers: tuple[str, ...] = ()
    bodies: tuple[str, ...] = ()
    up: Up = "z"
    upside_down: bool = False  # It is the axis's negative end that points up.


def read_parameters(text: str) -> Parameters:
    if "<!ENTITY" in text:  # A few of them can unfold into gigabytes.
        raise BadPacket("their XML declares entities")
    try:
        root = ElementTree.fromstring(_NOT_XML.sub(" ", text))
    except ElementTree.ParseError:
        raise BadPacket("their XML is damaged") from None

    def names(path: str) -> tuple[str, ...]:
        return tuple(each.findtext("Name", "")[:LONGEST_NAME] for each in root.iterfind(path))

    axis = root.findtext("The_3D/AxisUpwards", "").strip().upper()
    up = _UPS.get(axis[-1:], "z")
    return Parameters(names("The_3D/Label"), names("The_6D/Body"), up, axis.startswith("-"))


def write_parameters(version: str, names: tuple[str, ...], rate: float) -> str:
    def add(parent: ElementTree.Element, tag: str, text: object = "") -> ElementTree.Element:
        child = ElementTree.SubElement(parent, tag)
        child.text = printable(str(text))
        return child

    root = ElementTree.Element(f"QTM_Parameters_Ver_{version}")
    add(add(root, "General"), "Frequency", round(rate))
    markers = add(root, "The_3D")
    add(markers, "AxisUpwards", "+Z")
    add(markers, "Labels", len(names))
    for name in names:
        label = add(markers, "Label")
        add(label, "Name", name)
        add(label, "RGBColor", 0xFFFFFF)
    add(add(root, "The_6D"), "Bodies", 0)
    return ElementTree.tostring(root, encoding="unicode")
