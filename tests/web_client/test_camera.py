"""The browser's own camera. Its pictures go to a socket of the test's, so nothing is tracked."""

import io
import queue
import struct
import threading
import time

import pytest
from PIL import Image
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from bunraku.server.messages.stage import PerformerStatus, Status

pytestmark = pytest.mark.usefixtures("undrawn")

# While `window.fault` is set, the camera fails with that error, or gives one picture for ever.
FAULTY_CAMERA = """
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wish) => {
        if (window.fault && window.fault !== "frozen") throw new DOMException("", window.fault);
        if (!window.fault) return (window.stream = await open(wish));
        const track = new MediaStreamTrackGenerator({kind: "video"});
        const [writer, canvas] = [track.writable.getWriter(), new OffscreenCanvas(64, 48)];
        const pen = canvas.getContext("2d");
        setInterval(() => {
            pen.fillStyle = `hsl(${window.fault ? 0 : 360 * Math.random()} 80% 50%)`;
            pen.fillRect(0, 0, 64, 48);
            writer.write(new VideoFrame(canvas, {timestamp: 1000 * performance.now()}));
        }, 100);
        return new MediaStream([track]);
    };
"""


class Sink:
    """Stands in for /ws/push."""

    def __init__(self):
        self.messages = queue.Queue()
        self.sockets = []

    def receive(self, socket):
        self.sockets.append(socket)
        try:
            for message in socket:
                self.messages.put(message)
        except ConnectionClosed:
            pass

    def fresh_picture(self):
        """The first JPEG that is captured from now on."""
        now = time.time()
        while struct.unpack_from("<d", message := self.messages.get(timeout=60))[0] < now:
            pass
        return message[8:]


@pytest.fixture
def sink(page, script):
    script.add_performer("Ana", [])
    sink = Sink()
    with serve(sink.receive, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.add_init_script(f"""
            const post = Worker.prototype.postMessage;
            Worker.prototype.postMessage = function (order, moved) {{
                order.url &&= order.url.replace(/:\\d+/, ":{server.socket.getsockname()[1]}");
                post.call(this, order, moved);
            }};
        """)
        yield sink
        page.close()


def use_camera(page, site):
    page.context.grant_permissions(["camera"])
    page.goto(site.url)
    page.get_by_role("button", name="Use my camera").click()


def problem(page):
    return page.get_by_role("region", name="Camera").get_by_role("alert")


def test_it_sends_through_a_stalled_page_a_change_of_page_a_cut_and_a_reload(page, site, sink):
    use_camera(page, site)
    jpeg = sink.fresh_picture()
    picture = Image.open(io.BytesIO(jpeg))
    assert (picture.format, picture.size) == ("JPEG", (640, 480))
    assert len(jpeg) < 200_000
    assert sink.sockets[0].request.path == "/ws/push/test"

    # An open alert stops the page's timers and frames for good, as hiding it does for a while.
    with page.expect_event("dialog") as stall:
        page.evaluate("setTimeout(alert)")
    assert sink.fresh_picture() != sink.fresh_picture()
    stall.value.dismiss()

    page.get_by_role("link", name="Studio", exact=True).click()
    expect(page.get_by_text("Who will you play?")).to_be_visible()
    expect(page.get_by_label("Your camera")).to_be_visible()
    sink.fresh_picture()
    assert len(sink.sockets) == 1

    sink.sockets[0].close()
    sink.fresh_picture()
    page.reload()
    expect(page.get_by_label("Your camera")).to_be_visible()
    sink.fresh_picture()
    assert len(sink.sockets) == 3

    page.goto(f"{site.url}/view")
    expect(page.locator("canvas")).to_be_attached()
    expect(page.locator("video")).to_have_count(0)


def test_a_refusal_is_explained_and_changes_nothing_until_it_is_lifted(page, site, script, sink):
    script.hello.scene.performers[0].source = "demo"
    changes = []

    def note(route):
        changes.append(route.request.post_data_json)
        route.fulfill(json=script.hello.scene.model_dump())

    page.route("**/api/performers/0", note)
    page.context.grant_permissions([])
    page.goto(site.url)
    page.get_by_role("button", name="Use my camera").click()
    expect(problem(page)).to_contain_text("not allowed to use the camera")
    assert changes == []
    with page.expect_response("**/api/performers/0"):
        page.context.grant_permissions(["camera"])
    sink.fresh_picture()
    expect(problem(page)).to_have_count(0)
    assert [change["source"] for change in changes] == ["push:me"]


def test_each_fault_is_named_and_mends_by_itself(page, site, sink):
    page.add_init_script(f"{FAULTY_CAMERA}; window.fault = 'NotFoundError'")
    use_camera(page, site)
    expect(problem(page)).to_contain_text("No camera was found")
    page.evaluate("window.fault = 'NotReadableError'")
    page.get_by_role("button", name="Try again").click()
    expect(problem(page)).to_contain_text("Another program is using the camera")
    page.evaluate("window.fault = null")
    sink.fresh_picture()

    page.evaluate("fault = 'frozen'; stream.getTracks()[0].dispatchEvent(new Event('ended'))")
    expect(problem(page)).to_contain_text("unplugged")
    expect(problem(page)).to_contain_text("frozen")
    page.evaluate("window.fault = null")
    expect(problem(page)).to_have_count(0)
    sink.fresh_picture()


def test_an_insecure_address_is_explained(page, site, script):
    script.add_performer("Ana", [])
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    use_camera(page, site)
    expect(problem(page)).to_contain_text("--lan")


def test_a_phone_without_a_track_processor_is_a_camera(page, site, script, sink):
    page.add_init_script("""
        delete window.MediaStreamTrackProcessor;
        navigator.wakeLock.request = async (kind) => void (window.locked = kind);
    """)
    page.context.grant_permissions(["camera"])
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(f"{site.url}/camera?name=test")
    page.get_by_role("button", name="Start the camera").click()
    assert sink.fresh_picture() != sink.fresh_picture()
    live = PerformerStatus(id=0, state="live", message="", rate=30, delay_ms=1, dropped=0)
    script.socket.send(Status(performers=[live], viewers=1).model_dump_json())
    expect(page.get_by_text("Live as Ana")).to_be_in_viewport()
    assert page.evaluate("window.locked") == "screen"

    page.goto(f"{site.url}/camera?name=stranger")
    expect(page.get_by_text("No performer has the source push:stranger")).to_be_visible()
