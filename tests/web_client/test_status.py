"""The status panel, and the stage beside a panel."""

import httpx
import pytest
from playwright.sync_api import expect

from bunraku.server.messages.stage import PerformerStatus
from bunraku.server.messages.status import SourceHealth, Spread, Trends, Vitals

pytestmark = pytest.mark.usefixtures("undrawn")

ADVICE = "Vicon at lab:801 has gone away. Check the address."


def source(number, name, message="", **stages):
    state, spreads = "lost" if message else "live", stages.items()
    return SourceHealth(
        name=name,
        source="vicon://lab",
        status=PerformerStatus(
            id=number, state=state, message=message, rate=120, delay_ms=1, dropped=0
        ),
        malformed=1,
        reconnects=2,
        delay=Spread(median_ms=4, p99_ms=12.3) if stages else None,
        stages={stage: Spread(median_ms=ms, p99_ms=3 * ms) for stage, ms in spreads},
        rates=[120, 0, 120],
        delays_ms=[4, None, 4],
    )


VITALS = Vitals(
    sources=[source(0, "<b>Ann", mapping=1, fan_out=3), source(1, "Bo", ADVICE)],
    viewers=2000,
    dropped={"mapping": 7, "viewers": 0},
    refusals={"token": 3},
    trends=Trends(viewers=[0, 2000], dropped=[7], cpu_percent=[], memory_mb=[300]),
    recording=None,
    unrecorded=0,
    notice="",
    uptime_s=65,
)


def test_the_panel_opens_by_key_shows_each_source_and_asks_only_while_open(page, site, script):
    asked = []

    def answer(route):
        asked.append(route)
        route.fulfill(json=VITALS.model_dump()) if len(asked) == 1 else route.abort()

    page.clock.install()
    page.route("**/api/metrics", answer)
    page.goto(site.url)
    expect(page.get_by_role("button", name="Status")).to_be_visible()
    page.clock.run_for(1000)
    assert asked == []
    page.keyboard.press("v")
    ann = page.get_by_role("region", name="<b>Ann")
    expect(ann).to_contain_text("4.0 ms delay99 % within 12 ms")
    expect(ann.get_by_role("row", name="Fan-out")).to_have_text("Fan-out3.09.0")
    mapping, fan_out = (each.bounding_box()["width"] for each in ann.locator(".delay-bar *").all())
    assert fan_out / mapping == pytest.approx(3, rel=0.02)
    expect(page.get_by_role("region", name="Bo")).to_contain_text(ADVICE)
    expect(page.get_by_role("region", name="Bo")).to_contain_text("2 reconnects · 1 malformed")
    expect(page.get_by_role("region", name="Audience")).to_contain_text("2,000")
    expect(page.get_by_text("No news: the server does not answer")).to_be_visible()
    page.keyboard.press("v")
    expect(ann).to_have_count(0)
    page.clock.run_for(200)
    before = len(asked)
    page.clock.run_for(3000)
    assert len(asked) == before


@pytest.mark.slow
def test_the_demo_has_figures_and_its_controls_leave_most_of_a_small_stage_free(page, demo):
    httpx.post(f"{demo.url}/api/performers", json={"name": "Bo"}, trust_env=False, timeout=60)
    page.set_viewport_size({"width": 1100, "height": 650})
    page.goto(demo.url)
    page.get_by_role("button", name="Status").click()
    for stage in ("Source", "Waiting", "Mapping", "Encoding", "Handover", "Fan-out"):
        expect(page.get_by_role("rowheader", name=stage)).to_be_visible()
    expect(page.get_by_role("region", name="Bo")).to_contain_text("No points are coming")
    assert page.get_by_text("Bo has no camera yet.").bounding_box()["y"] < 100
    page.get_by_role("button", name="Waiting Bo").click()
    expect(page.get_by_role("button", name="Happiness")).to_be_visible()
    assert page.locator(".dock").bounding_box()["height"] < 200
