"""A board as a PDF, an SVG or a PNG, each of which states its true size."""

from __future__ import annotations

import struct
import zlib
from pathlib import Path

import numpy as np

from ....capture.files import atomic_output
from ....capture.tracking.libraries import load_opencv
from ....motion import BunrakuError
from ....motion.arrays import Floats, Ints
from .board import Board

# Millimetres. The first is as wide as A4 and as tall as US Letter, so it prints on both.
PAPERS = {"A4 or Letter": (210, 279), "A3": (297, 420), "A2": (420, 594), "A1": (594, 841)}
_MARGIN_MM, _POINTS_A_MM = 12, 72 / 25.4
_PNG_SQUARE_PX = 240


def write_board(
    board: Board, path: Path, *, inverted: bool = False, two_sided: bool = False
) -> str:
    """Write the board, and return the paper that it needs.

    Args:
        inverted: White and black change places, which saves ink.
        two_sided: A second page holds the mirror image, for the back of the same sheet.
    """
    suffix = path.suffix.lower()
    if suffix not in (".pdf", ".svg", ".png"):
        raise BunrakuError(f"{path}: a board is written as .pdf, .svg or .png. Rename it.")
    if two_sided and suffix != ".pdf":
        raise BunrakuError(f"{path}: only a PDF holds two sides. Name a .pdf file.")
    paper, page = _paper(board)
    if suffix == ".png":
        content = _png(board, inverted)
    else:
        extent = 1000 * board.square * np.array([board.columns, board.rows])
        corner = (np.array(page) - extent) / 2
        boxes = _boxes(board) * 1000 * board.square + [*corner, 0, 0]
        if inverted:  # Filled by the even-odd rule, a box around all turns them into holes.
            boxes = np.r_[[[*(corner - 4), *(extent + 8)]], boxes]
        caption = f"{board}   Print at 100 % and measure a square."
        content = (
            _pdf(boxes, page, caption, two_sided)
            if suffix == ".pdf"
            else _svg(boxes, page, caption)
        )
    with atomic_output(path) as partial:
        partial.write_bytes(content)
    return paper


def board_picture(board: Board, square_px: int) -> Ints:
    """The board in grey values, with half a square of white around it."""
    shape = (board.rows + 1) * square_px, (board.columns + 1) * square_px
    picture, boxes = np.full(shape, 255, np.uint8), _boxes(board)
    edges = np.c_[boxes[:, :2], boxes[:, :2] + boxes[:, 2:]] * square_px + square_px // 2
    for left, top, right, bottom in np.round(edges).astype(int):
        picture[top:bottom, left:right] = 0
    return picture


def _boxes(board: Board) -> Floats:
    """(N, 4) left, top, width and height of all that is black, in squares. None overlap."""
    shifted = board.legacy and board.rows % 2 == 0
    cells = np.ndindex(board.columns, board.rows)
    boxes = [(x, y, 1.0, 1.0) for x, y in cells if (x + y) % 2 == shifted]
    if board.dictionary:
        layout = board.opencv()
        words = layout.getDictionary()
        side = words.markerSize + 2
        bit = board.marker / side
        for number, corners in zip(np.ravel(layout.getIds()), layout.getObjPoints(), strict=True):
            left, top = np.reshape(corners, (4, 3))[0, :2]
            black = np.argwhere(words.generateImageMarker(int(number), side) == 0)
            boxes += [(left + x * bit, top + y * bit, bit, bit) for y, x in black]
    return np.array(boxes, float)


def _paper(board: Board) -> tuple[str, tuple[float, float]]:
    wide, tall = (1000 * board.square * n + 2 * _MARGIN_MM for n in (board.columns, board.rows))
    for name, (short, long) in PAPERS.items():
        if min(wide, tall) <= short and max(wide, tall) <= long:
            return name, (long, short) if wide > tall else (short, long)
    return f"{wide:.0f} x {tall:.0f} mm", (wide, tall)


def _svg(boxes: Floats, page: tuple[float, float], caption: str) -> bytes:
    outline = "".join(f"M{x:.4f} {y:.4f}h{w:.4f}v{h:.4f}h{-w:.4f}z" for x, y, w, h in boxes)
    wide, tall = page
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide:g}mm" height="{tall:g}mm" '
        f'viewBox="0 0 {wide:g} {tall:g}"><rect width="100%" height="100%" fill="#fff"/>'
        f'<path fill-rule="evenodd" d="{outline}"/><text x="{_MARGIN_MM}" y="{tall - 4.5:g}" '
        f'font-family="sans-serif" font-size="3" fill="#666">{caption}</text></svg>\n'
    ).encode()


def _pdf(boxes: Floats, page: tuple[float, float], caption: str, two_sided: bool) -> bytes:
    wide, tall = page
    outline = "".join(f"{x:.4f} {y:.4f} {w:.4f} {h:.4f} re\n" for x, y, w, h in boxes)
    sides = [f"1 0 0 -1 0 {tall:g}", f"-1 0 0 -1 {wide:g} {tall:g}"][: 1 + two_sided]
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(sides)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R/ViewerPreferences<</PrintScaling/None>>>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(sides)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for side in sides:
        drawing = (
            f"{_POINTS_A_MM:.6f} 0 0 {_POINTS_A_MM:.6f} 0 0 cm q {side} cm\n{outline}f* Q\n"
            f"0.4 g BT /F 3 Tf {_MARGIN_MM} 4.5 Td ({caption}) Tj ET"
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {wide * _POINTS_A_MM:.3f} "
            f"{tall * _POINTS_A_MM:.3f}]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        ]
    text, table = "%PDF-1.6\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + trailer).encode()


def _png(board: Board, inverted: bool) -> bytes:
    picture = board_picture(board, _PNG_SQUARE_PX)
    plain = load_opencv().imencode(".png", 255 - picture if inverted else picture)[1].tobytes()
    dots_a_metre = round(_PNG_SQUARE_PX / board.square)
    chunk = b"pHYs" + struct.pack(">IIB", dots_a_metre, dots_a_metre, 1)
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    after_header = 33
    return plain[:after_header] + chunk + plain[after_header:]
