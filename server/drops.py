"""Files that are dropped on a page: characters join the cast, and motion joins the takes."""

from __future__ import annotations

import asyncio
import shutil
import zipfile
import zlib
from collections.abc import AsyncIterable
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from ..capture.tracking.video_file import VIDEO_SUFFIXES, VideoFile
from ..characters.gltf import GLTF_SUFFIXES
from ..characters.mesh_files import MESH_SUFFIXES
from ..mapping.casting import save_character
from ..mapping.warming import warm_up
from ..motion import BunrakuError
from .access.limits import MAX_UPLOAD_BYTES
from .cast import Role
from .chores import run_command
from .folder import PERFORMANCE_SUFFIXES, TAKE_SUFFIXES, Shelf, safe_stem
from .messages.control import Dropped
from .opening import prepare
from .portraits import PHOTO_SUFFIXES, Sitting
from .show import Show
from .uploads import received

_BOUNDED_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # Others unpack past their size.
MAX_UNPACKED_FILES = 5000
CHARACTER_SUFFIXES = (*GLTF_SUFFIXES, *MESH_SUFFIXES, ".zip", ".puppet", *PHOTO_SUFFIXES)


async def receive_file(
    show: Show, name: str, content: AsyncIterable[bytes], sitting: Sitting
) -> Dropped:
    """Nothing stays in the show's folder unless the file was good."""
    given = PureWindowsPath(name)
    suffix = given.suffix.lower()
    if suffix not in CHARACTER_SUFFIXES + PERFORMANCE_SUFFIXES:
        raise BunrakuError(
            f"{given.name}: this kind of file cannot be used. Drop a character "
            f"({', '.join(CHARACTER_SUFFIXES)}) or a performance ({', '.join(TAKE_SUFFIXES)})."
        )
    shelf: Shelf = "takes" if suffix in PERFORMANCE_SUFFIXES else "puppets"
    async with received(given, content, show.folder.shelf(shelf)) as path:
        try:
            if shelf == "takes":
                return await _add_take(show, path)
            return await _add_character(show, path, sitting)
        except BunrakuError as error:
            raise BunrakuError(str(error).replace(str(path), path.name)) from None


async def _add_take(show: Show, path: Path) -> Dropped:
    if path.suffix == ".asf":
        kept = path.rename(show.folder.unused("takes/skeletons", path.stem, path.suffix))
        return Dropped(name=kept.name, character=None, warnings=["Now drop its AMC files."])
    if path.suffix == ".amc" and not any(show.folder.root.glob("takes/skeletons/*.asf")):
        raise BunrakuError(f"{path.name}: an AMC file needs its skeleton. Drop its ASF file first.")
    if path.suffix in VIDEO_SUFFIXES:
        warnings = []
        await asyncio.to_thread(lambda: VideoFile(path).close())
    else:
        warnings = await run_command("info", path)
    kept = path.rename(show.folder.unused("takes", path.stem, path.suffix))
    return Dropped(name=kept.name, character=None, warnings=warnings)


async def _add_character(show: Show, path: Path, sitting: Sitting) -> Dropped:
    warnings, ready = [], path
    if path.suffix in PHOTO_SUFFIXES:
        if isinstance(ready := await asyncio.to_thread(sitting.sculpt, path), list):
            return Dropped(name=path.stem, character=None, warnings=[], faces=ready)
    elif path.suffix != ".puppet":
        model = await asyncio.to_thread(_unpack, path) if path.suffix == ".zip" else path
        (folder := path.with_name(".studied")).mkdir()
        warnings = await run_command("study", model, folder)
        ready = next(folder.iterdir())
    role = await asyncio.to_thread(_role, ready)
    if ready != path:
        path.rename(show.folder.unused("characters", path.stem, path.suffix))
    # A kept character goes by its file's name, so it is the same one tomorrow.
    name = show.cast.unused_name(safe_stem(role.character.name), show.folder.taken_names())
    character = role.character.named(name)
    kept = await asyncio.to_thread(save_character, character, show.folder.shelf("puppets") / name)
    number = show.cast.put(replace(role, character=character, path=kept))
    show.announce()
    return Dropped(name=name, character=number, warnings=warnings)


def _role(path: Path) -> Role:
    warm_up(character := prepare(path))
    return Role.of(character)


def _unpack(archive: Path) -> Path:
    """The model in a ZIP: its topmost glTF file, or else its folder of meshes."""
    folder = archive.with_suffix("")
    try:
        with zipfile.ZipFile(archive) as packed:
            members = packed.infolist()
            size = sum(member.file_size for member in members)
            if len(members) > MAX_UNPACKED_FILES or size > MAX_UPLOAD_BYTES:
                raise BunrakuError(f"{archive.name}: unpacked, it is over the limit of size.")
            if any(member.compress_type not in _BOUNDED_PACKINGS for member in members):
                raise BunrakuError(f"{archive.name}: it is packed in a rare way. Zip it again.")
            packed.extractall(folder)  # It keeps every member inside the folder.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BunrakuError(f"{archive.name}: it is damaged, locked or no ZIP file.") from None
    shutil.rmtree(folder / "__MACOSX", ignore_errors=True)
    files = sorted(folder.rglob("[!.]*"), key=lambda path: (len(path.parts), path))
    for path in files:
        if path.suffix.lower() in GLTF_SUFFIXES:
            return path
    for path in files:
        if path.suffix.lower() in MESH_SUFFIXES:
            return path.parent
    raise BunrakuError(f"{archive.name}: it holds no glTF, GLB, OBJ or PLY file.")
