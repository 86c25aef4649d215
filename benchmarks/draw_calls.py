"""The stadium's draw calls, counted on the Match page itself."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from .figure import Figure
from .processes import BUNRAKU, started

TITLE = "Draw calls of the stadium, with all 23 people and shadows"
MOST = 150
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server"]
FLAGS += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PICTURES = 5
# Notes the calls of each picture, from the first that has the players' skinned meshes in it.
_COUNTING = """
    let [calls, dressed] = [0, false];
    window.counts = [];
    const gl = WebGL2RenderingContext.prototype;
    const before = (name, note) => {
        const real = gl[name];
        gl[name] = function (...given) { note(...given); return real.apply(this, given); };
    };
    for (const kind of ["Arrays", "Elements", "ArraysInstanced", "ElementsInstanced"])
        before(`draw${kind}`, () => calls++);
    before("shaderSource", (_, source) => { dressed ||= source.includes("#define USE_SKINNING"); });
    const count = () => {
        if (dressed && calls) counts.push(calls);
        calls = 0;
        requestAnimationFrame(count);
    };
    count();
"""


def stadium_figure() -> Figure:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        return Figure(TITLE, None, "calls", note="pip install playwright, and install Chromium")
    with sync_playwright() as playwright:
        names = (os.environ.get("BUNRAKU_CHROMIUM", ""), *BROWSERS)
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            return Figure(TITLE, None, "calls", note="install Chromium, or set BUNRAKU_CHROMIUM")
        extra = os.environ.get("BUNRAKU_CHROMIUM_FLAGS", "").split()
        with (
            started(*BUNRAKU, "serve", "--source", "push:me", "--no-browser") as show,
            show.connect("/ws/view"),  # It waits for the server.
            playwright.chromium.launch(executable_path=path, args=[*FLAGS, *extra]) as browser,
        ):
            page = browser.new_page(viewport={"width": 640, "height": 400})
            page.add_init_script(_COUNTING)
            address = "match?log=exhibition&camera=tactical&quality=full"
            page.goto(f"http://127.0.0.1:{show.port}/{address}")
            page.wait_for_function(f"counts.length >= {PICTURES}", timeout=300_000)
            return Figure(TITLE, page.evaluate("Math.max(...counts)"), "calls", limit=MOST)
