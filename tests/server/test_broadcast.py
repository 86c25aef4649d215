import asyncio
import contextlib

from watcher import Watcher

from bunraku.server.audience.broadcast import Broadcast
from bunraku.server.audience.outlets import BATCH
from bunraku.server.messages.stage import Hello, Scene, SceneChanged, Status

SCENE = Scene(cast=[], performers=[])


def status(viewers):
    return Status(performers=[], viewers=viewers)


@contextlib.contextmanager
def watching(broadcast, rate=1e9, *greeting):
    with broadcast.join(watcher := Watcher(), rate, *greeting):
        yield watcher


def test_a_newcomer_gets_the_greeting_and_then_the_newest_frame():
    broadcast = Broadcast()
    broadcast.send_frame(b"old")
    broadcast.send_frame(long := bytes(70_000))
    broadcast.send_message(status(7))
    with watching(broadcast, 60, Hello(version="1", scene=SCENE), status(0)) as watcher:
        broadcast.send_message(SceneChanged(scene=SCENE))
    hello, first, frame, scene = watcher.got
    assert (hello["type"], first["viewers"], frame, scene["type"]) == ("hello", 0, long, "scene")
    assert not broadcast.viewers


def test_a_stalled_viewer_wakes_to_the_newest_of_each_kind_and_delays_nobody():
    broadcast = Broadcast()
    with watching(broadcast) as stalled, watching(broadcast) as prompt:
        stalled.reading = False
        for number in range(20):
            broadcast.send_frame(frame := b"%d" % number)
            broadcast.send_message(status(number))
            assert prompt.got[-2] == frame and prompt.got[-1]["viewers"] == number
        stalled.reading = True
        stalled.on_drain()
    assert stalled.got == [prompt.got[-1], b"19"]
    assert (broadcast.sent, broadcast.skipped) == (21, 19)


def test_a_frame_is_framed_once_for_all():
    broadcast = Broadcast()
    with watching(broadcast) as one, watching(broadcast) as other:
        broadcast.send_frame(b"pose")
    assert one.got == [b"pose"] and one.writes[-1] is other.writes[-1]


def test_a_frame_over_the_rate_goes_out_after_all_if_none_follows():
    async def scenario():
        broadcast = Broadcast()
        broadcast.send_frame(b"first")
        with watching(broadcast, 10) as watcher:
            broadcast.send_frame(b"skipped")
            broadcast.send_frame(b"last")
            with watching(broadcast, 10) as newcomer:
                broadcast.send_message(status(2))
                await watcher.until(3)
        assert [each for each in watcher.got if isinstance(each, bytes)] == [b"first", b"last"]
        assert [each for each in newcomer.got if isinstance(each, bytes)] == [b"last"]

    asyncio.run(scenario())


def test_a_crowd_gets_one_write_a_frame_and_leaves_the_loop_its_turns():
    async def scenario():
        broadcast = Broadcast()
        with contextlib.ExitStack() as stack:
            first, *_, last = (stack.enter_context(watching(broadcast)) for _ in range(3 * BATCH))
            broadcast.send_message(status(1))
            broadcast.send_frame(b"one")
            assert len(first.got) == 2 and not last.got
            broadcast.send_frame(b"two")
            await first.until(3)
            assert first.got[1:] == [b"one", b"two"] and last.got[1:] == [b"two"]
            assert len([write for write in last.writes if write]) == 1
            broadcast.send_message(status(2))  # No frame follows for this one to go with.
            await last.until(3)
            assert last.got[-1]["viewers"] == 2

    asyncio.run(scenario())
