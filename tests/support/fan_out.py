"""A real Mosquitto, a relay and its viewers, all on loopback."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time

import httpx
import pytest
from running import BUNRAKU, Server, free_port
from small_show import PATIENCE_S


def program(name):
    if not (found := shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")):
        pytest.skip(f"{name} is not installed")
    return found


def soon(condition):
    """What `condition` gives, once that is true."""
    end = time.monotonic() + 4 * PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return found


class Service(Server):
    """A process on a port. It can be killed, and started there again."""

    def __init__(self, words, port, **options):
        self._words, self._options, self.port = [*map(str, words)], options, port
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self._words, stdout=self.log, stderr=self.log, **self._options
        )
        soon(self._accepts)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def get(self, path, **options):
        return httpx.get(self.url + path, trust_env=False, verify=False, timeout=60, **options)

    def health(self):
        return self.get("/health").json()["status"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        with self.log:
            assert "Traceback" not in self.output(), self.output()

    def _accepts(self):
        assert self.process.poll() is None, self.output()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def mosquitto(folder, settings="allow_anonymous true", port=None):
    """Without persistence, so it forgets all when it is killed."""
    port, file = port or free_port(), folder / "mosquitto.conf"
    # Started by root, it would become a user who cannot read the test's files.
    file.write_text(f"user root\nset_tcp_nodelay true\nlistener {port} 127.0.0.1\n{settings}\n")
    return Service([program("mosquitto"), "-c", file], port)


def service(*arguments, **options):
    port = free_port()
    return Service([*BUNRAKU, *arguments, "--port", port], port, **options)


def retained(port, **login):
    """All that a broker has kept, by topic."""
    from paho.mqtt.client import CallbackAPIVersion, Client

    found, done = {}, []
    client = Client(CallbackAPIVersion.VERSION2)
    if login:
        client.username_pw_set(**login)
    client.on_message = lambda _, __, message: found.update({message.topic: message.payload})
    client.on_unsubscribe = lambda *_: done.append(True)
    client.connect("127.0.0.1", port)
    with contextlib.closing(client.socket()):
        client.subscribe("#")
        client.unsubscribe("#")
        soon(lambda: not client.loop(0.01) and [client.loop(0) for _ in range(200)] and done)
    return {topic: payload for topic, payload in found.items() if payload}


def next_text(viewer, wanted=lambda _: True, **fields):
    end = time.monotonic() + PATIENCE_S
    while True:
        if isinstance(message := viewer.recv(max(end - time.monotonic(), 0)), str):
            found = json.loads(message)
            if fields.items() <= found.items() and wanted(found):
                return found
