import io
import json
import struct
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from khronos import validate_glb
from PIL import Image

from bunraku.capture.tracking.landmarker import Sighting
from bunraku.capture.tracking.stills import decode_photo
from bunraku.characters.face import ARKIT, SeveralFacesError, find_face, head_glb, photo_head
from bunraku.characters.face.photo.choice import choose
from bunraku.characters.loading import load_rig
from bunraku.motion import BunrakuError, BunrakuWarning

ORIENTATION = 0x0112


@pytest.fixture
def photos(real_data, monkeypatch):
    monkeypatch.setenv("BUNRAKU_MODELS", str(real_data / "models"))
    return real_data / "footage" / "face"


def encoded(image, kind="JPEG", orientation=1):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ORIENTATION] = orientation
    image.save(file, kind, exif=exif)
    return file.getvalue()


def bunraku_face(*arguments):
    command = [sys.executable, "-m", "bunraku.server.cli", "face", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_as_its_exif_says(kind):
    image = Image.new("RGB", (64, 32))
    image.paste("red", (0, 0, 32, 32))
    picture = decode_photo(encoded(image, kind, orientation=6))
    assert picture.shape == (64, 32, 3)
    assert picture[8, 16, 2] > 200 > 50 > picture[56, 16, 2]


@given(st.sampled_from([b"", b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n", b"RIFF0000WEBP"]), st.binary())
def test_what_is_no_picture_is_refused(start, rest):
    with pytest.raises(BunrakuError, match=r"Save it as|Scale the photo down"):
        decode_photo(start + rest)


def test_a_huge_picture_is_refused_before_it_is_decoded():
    with pytest.raises(BunrakuError, match="30000 x 30000 pixels"):
        decode_photo(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 30000, 30000))


def test_choosing_among_faces():
    faces = [Sighting(np.array([[x, 10.0, 0], [x + 40, 70, 0]])) for x in (-10, 100)]
    assert choose(faces, 2, (200, 100)) is faces[1]
    with pytest.raises(
        SeveralFacesError, match=r"2 faces.*1 at x 15.*2 at x 120.*--face"
    ) as caught:
        choose(faces, None, (200, 100))
    assert caught.value.boxes == ((0, 10, 30, 60), (100, 10, 40, 60))
    for choice in (0, 3):
        with pytest.raises(BunrakuError, match="from 1 to 2"):
            choose(faces, choice, (200, 100))


@pytest.mark.parametrize("name", ["astronaut.png", "mona_lisa.jpg", "official_portrait.jpg"])
def test_a_portrait_gives_a_whole_head(photos, name, eye_shown, first_seen, tmp_path):
    head = photo_head(photos / f"photo_{name}")
    face = head.parts[0]
    assert tuple(face.morphs) == ARKIT
    assert np.ptp(face.mesh.vertices, axis=0) == pytest.approx([0.2, 0.26, 0.23], abs=0.045)
    assert eye_shown(head, {}, 0) > 0.15
    assert eye_shown(head, {"eyeBlinkLeft": 1}, 0) == 0

    places = [(0.002, y) for y in np.arange(-0.03, 0.03, 0.002)]
    deepest = [
        min(z for _, z, _ in first_seen(head, weights, places)) for weights in ({}, {"jawOpen": 1})
    ]
    assert deepest[0] > 0.075 > deepest[1] > 0.03  # Shut even if it smiled, and lined inside.
    (path := tmp_path / "head.glb").write_bytes(head_glb(head, name))
    assert validate_glb(path) == []


@pytest.mark.slow
def test_a_tilted_photo_gives_the_same_head(photos):
    image = Image.open(photos / "photo_official_portrait.jpg")
    upright = photo_head(encoded(image))
    tilted = photo_head(encoded(image.rotate(65, Image.Resampling.BICUBIC, expand=True)))
    assert tilted.eyes == pytest.approx(upright.eyes, abs=0.003)
    assert tilted.skin == pytest.approx(upright.skin, abs=0.04)


@pytest.mark.slow
def test_the_command_offers_a_choice_and_puts_the_head_on_the_human(photos, tmp_path):
    pair, output = Image.new("RGB", (1100, 512), "grey"), tmp_path / "頭.glb"
    pair.paste(Image.open(photos / "photo_astronaut.png"))
    pair.paste(Image.open(photos / "photo_official_portrait.jpg").resize((410, 512)), (650, 0))
    pair.save(photo := tmp_path / "two people.jpg")
    refused = bunraku_face(photo, "-o", output)
    assert refused.returncode == 2
    assert all(words in refused.stderr for words in ("two people.jpg", "2 faces", "--face"))
    assert not output.exists()

    done = bunraku_face(photo, "-o", output, "--face", 2, "--body", "--json")
    assert (json.loads(done.stdout)["kind"], done.stderr) == ("human", "")
    rig = load_rig(output)
    assert len(find_face(rig).morphs) >= 52
    assert rig.vertices[:, 1].max() == pytest.approx(1.75, abs=0.05)
    assert validate_glb(output) == []


def test_a_cropped_head_is_made_with_a_warning(photos):
    image = Image.open(photos / "photo_official_portrait.jpg").crop((300, 130, 520, 390))
    with pytest.warns(BunrakuWarning, match="hair is a guess"):
        head = photo_head(encoded(image))
    assert head.parts[0].mesh.vertices[:, 1].max() < 0.21


def test_no_face(photos):
    with pytest.raises(BunrakuError, match="no face can be seen"):
        photo_head(np.random.default_rng(0).integers(0, 255, (90, 120, 3), np.uint8))
