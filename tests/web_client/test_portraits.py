"""The questions about a dropped photo, and the Studio's word on those who need no teaching."""

from urllib.parse import parse_qsl, urlsplit

from PIL import Image
from playwright.sync_api import expect

from bunraku.server.messages.control import Dropped

FACES = [(0.1, 0.2, 0.3, 0.6), (0.5, 0.25, 0.75, 0.75)]


def test_one_of_two_faces_goes_on_the_human_who_needs_no_teaching(
    page, site, script, undrawn, tmp_path
):
    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def answer(route):
        asked.append(query := dict(parse_qsl(urlsplit(route.request.url).query)))
        result = {"character": 0} if "face" in query else {"character": None, "faces": FACES}
        route.fulfill(json=Dropped(name="us", warnings=[], **result).model_dump())

    def pick():
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Your own").click()
        chooser.value.set_files(photo)

    asked = []
    Image.new("RGB", (1600, 800)).save(photo := tmp_path / "us.JPG")
    script.add_rig("us", b"", [(0, 0, 0), (1, 1, 1)])
    script.hello.scene.cast[0].taught = False
    script.add_performer("Ana", [])
    page.route("**/api/files*", answer)
    page.goto(f"{site.url}/studio?character=0")
    expect(page.get_by_role("log")).to_contain_text("Us needs no teaching.")
    expect(page.get_by_role("button", name="us Needs no teaching")).to_be_visible()

    pick()
    button("Cancel").click()
    pick()
    button("On the human").click()
    expect(page.get_by_alt_text("us.JPG")).to_have_js_property("naturalWidth", 1600)
    picture, box = page.get_by_alt_text("us.JPG").bounding_box(), button("Face 2").bounding_box()
    assert abs(box["x"] - picture["x"] - 0.5 * picture["width"]) < 2
    assert abs(box["height"] - 0.5 * picture["height"]) < 2
    button("Face 2").click()
    expect(page.get_by_role("log")).to_contain_text("Us has joined the cast.Put it on stage")
    first = {"name": "us.JPG", "body": "true"}
    assert asked == [first, first | {"face": "2"}]
