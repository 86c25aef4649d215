"""The broker's address, files in chunks, and a match that arrives out of order."""

import asyncio
import random
import socket
import time

import pytest
from fan_out import mosquitto, retained, soon
from match_wire import EXHIBITION, read_rows
from watcher import Watcher

from bunraku.motion import BunrakuError
from bunraku.server.folder import ShowFolder
from bunraku.server.listening import listen
from bunraku.server.match.ground import ground_of
from bunraku.server.match.reporter import Reporter
from bunraku.server.match.rerun import Rerun
from bunraku.server.match.tape import Tape, rows_of
from bunraku.server.relay.broker import Broker
from bunraku.server.relay.exhibits import Exhibits
from bunraku.server.relay.mirror import Mirror
from bunraku.server.relay.outbox import Outbox
from bunraku.server.relay.publisher import Publisher
from bunraku.server.relay.splicer import Splicer
from bunraku.server.relay.store import Store
from bunraku.server.relay.topics import CHUNK_BYTES, Entry, Index, block_topic, row_topic
from bunraku.server.show import Show
from bunraku.sim.log import load_match

TICKS = 640


@pytest.fixture(scope="module")
def ticks():
    """The messages of each tick of a match. The first begin with its fixture."""
    reporter = Reporter(match := Rerun(load_match(EXHIBITION)), "/matches/a.match")
    found = [match.step() or reporter.report() for _ in range(TICKS)]
    return [[reporter.fixture, *found[0]], *found[1:]]


class Fan(Watcher):
    def __init__(self, tape):
        super().__init__()
        self.texts, self.rows = {}, {}
        self.seat = tape.join(self)
        self.seat.__enter__()

    async def has(self, count):
        async with asyncio.timeout(60):
            while True:
                await asyncio.sleep(0.01)
                self._take_in()
                if len(self.rows) >= count:
                    break
        return self.rows

    def _take_in(self):
        for message in self.got:
            if isinstance(message, dict):
                self.texts[message["type"]] = message
            else:
                rows = read_rows(message)
                assert rows.first <= len(self.rows)
                self.rows |= dict(enumerate(rows.values.tolist(), rows.first))
        self.got.clear()


def truth(ticks):
    return {
        at: read_rows(next(m for m in each if isinstance(m, bytes))).values[0].tolist()
        for at, each in enumerate(ticks)
    }


def test_an_address_is_read_and_printed_without_its_login():
    assert Broker.parse("mqtt://hall") == Broker("hall", 1883, "bunraku")
    broker = Broker.parse("mqtts://ann:p%2Fa@ss@[::1]/hall/a b/")
    assert broker == Broker("::1", 8883, "hall/a b", True, "ann", "p/a@ss")
    assert str(broker) == "mqtts://[::1]:8883/hall/a b"
    assert "ann" not in repr(broker)


@pytest.mark.parametrize(
    "url",
    [
        *("hall", "http://a:secret@hall", "mqtt://", "mqtt://hall:0", "mqtt://hall:70000"),
        *("mqtt://a:secret", "mqtt://a:1/secret@hall", "mqtt://a:1#secret@hall", "mqtt://[secret"),
        *("mqtt://hall/a/+", "mqtt://hall/%23", "mqtt://hall/$SYS", "mqtt://a..secret"),
    ],
)
def test_a_bad_address_is_refused_and_not_repeated(url):
    with pytest.raises(BunrakuError, match="--broker") as refusal:
        Broker.parse(url)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("public", ["example.org", "https://example.org/a", "http://example.org"])
def test_a_bad_public_address_is_refused(public):
    with pytest.raises(BunrakuError, match="--public"), listen(0, public=public):
        pass


def test_a_file_is_served_only_whole_and_true_and_only_while_listed():
    content, store = random.Random(0).randbytes(2 * CHUNK_BYTES + 5), Store()
    index = Index(files={"/a": (entry := Entry.of(content)), "/empty": Entry.of(b"")})
    parts = [content[at : at + CHUNK_BYTES] for at in range(0, len(content), CHUNK_BYTES)]
    for last in (b"wrong", parts[-1]):
        store.expect(index)
        assert list(store.missing()) == entry.chunk_topics()
        for topic, part in reversed(list(zip(store.missing(), [*parts[:-1], last], strict=True))):
            assert store.get("/a") is None
            store.add(topic, part)
    assert (store.get("/a"), store.get("/empty")[1]) == ((entry, content), b"")
    store.expect(Index(files={}))
    assert store.get("/a") is None


@pytest.mark.parametrize("seed", range(3))
def test_lost_and_shuffled_rows_are_asked_for_and_put_in_order(ticks, seed):
    async def watch():
        chance, kept, splicer = random.Random(seed), {}, Splicer(tape := Tape())
        early = Fan(tape)
        splicer.add_text(ticks[0][0])
        for tick, messages in enumerate(ticks):
            for message in (each for each in messages if isinstance(each, bytes)):
                count, _, first = rows_of(message)
                kept[row_topic(first) if count == 1 else block_topic(first // 100)] = message
                if tick == TICKS - 1 or (chance.random() < 0.9 and not 130 < tick < 420):
                    splicer.add_rows(message)
            splicer.add_rows(chance.choice(list(kept.values())))
            await asyncio.sleep(0)
        while asked := [topic for topic in splicer.missing() if topic in kept]:
            splicer.add_rows(kept[chance.choice(asked)])
        assert await early.has(TICKS) == await Fan(tape).has(TICKS) == truth(ticks)

    asyncio.run(watch())


def test_relays_join_a_match_at_any_time_and_outlast_the_broker(ticks, tmp_path, monkeypatch):
    monkeypatch.setattr(Exhibits, "gather", lambda _: {})

    async def watch(broker):
        show, address = Show(ShowFolder(tmp_path)), Broker("127.0.0.1", broker.port)
        ground = ground_of(show)

        def play(start, end):
            for message in (message for each in ticks[start:end] for message in each):
                ground._receive(message)

        async with Publisher(show, address).running(), (first := Mirror(address)).running():
            early = Fan(first.tape)
            play(0, 30)
            await early.has(30)
            broker.kill()
            play(30, 450)
            broker.start()
            assert await early.has(450) == truth(ticks[:450])
            async with (second := Mirror(address)).running():
                late = Fan(second.tape)
                assert await late.has(450) == truth(ticks[:450])  # And not a tick more.
                assert late.texts == early.texts
                assert late.texts["scoreboard"]["tick"] == 440
                assert (late.texts["on_air"]["state"], len(late.texts["fixture"]["teams"])) == (
                    "live",
                    2,
                )
                play(450, TICKS)
                assert await late.has(TICKS) == await early.has(TICKS) == truth(ticks)
            ground._receive(ticks[0][0].model_copy(update={"id": 7}))
            gone = lambda: not [each for each in retained(broker.port) if "/rows/" in each]  # noqa: E731
            await asyncio.to_thread(soon, gone)

    with mosquitto(tmp_path) as broker:
        asyncio.run(watch(broker))


def test_a_broker_that_stops_reading_gets_the_newest_frame_and_no_backlog():
    with socket.create_server(("127.0.0.1", 0)) as door:
        door.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        outbox = Outbox(Broker(*door.getsockname()))
        outbox.start()
        with door.accept()[0] as broker:
            broker.sendall(bytes([0x20, 3, 0, 0, 0]))  # CONNACK
            soon(lambda: outbox.connected)
            for number in range(100):
                outbox.put("frame", b"<%d>" % number + bytes(50_000))
                time.sleep(0.01)
            received = b""
            broker.settimeout(30)
            while b"<99>" not in received:
                received += broker.recv(65536)
            assert received.count(b"v1/frame") < 20
        outbox.stop()


@pytest.mark.slow
def test_a_second_server_under_one_prefix_stands_by_and_then_takes_over(tmp_path, capsys):
    with mosquitto(tmp_path) as broker:
        first, second = (Outbox(Broker("127.0.0.1", broker.port)) for _ in range(2))
        first.put("scene", b"first")
        first.start()
        soon(lambda: retained(broker.port) == {"bunraku/v1/scene": b"first"})
        second.put("scene", b"second")
        second.start()
        for _ in range(30):
            first.put("scene", b"first")
            time.sleep(0.1)
        assert "stands by" in second.problem and not first.problem
        assert retained(broker.port) == {"bunraku/v1/scene": b"first"}
        first.stop()
        soon(lambda: retained(broker.port) == {"bunraku/v1/scene": b"second"})
        assert not second.problem
    soon(lambda: "cannot be reached" in second.problem)
    second.stop()
    assert "another server" in capsys.readouterr().err
