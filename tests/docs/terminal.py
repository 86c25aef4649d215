"""A reader's terminal, in which one page's commands are typed in their order."""

import contextlib
import io
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from unittest.mock import patch

import httpx
from app_samples import face_packet
from running import PATIENCE_S, Server
from stream_samples import mosquitto

from bunraku.server.cli import app
from tests.docs.grammar import parse, split
from tests.docs.loopback import CONFINED, HERE, SHOW_PORT, URL, USUAL_PORTS, Loopback
from tests.docs.pages import ROOT
from tests.docs.samples import provide
from tests.docs.substitutes import scaled

SHOWS = ("demo", "serve", "match watch")
OUTPUTS = ("-o", "--output", "--record")
PLAIN_SHOW = "bunraku serve --source demo --character horse --character sheep --lan"


class Terminal(contextlib.ExitStack):
    """What stays runs beside the commands after it, until its like is started or the page ends."""

    def __init__(self, folder, database):
        super().__init__()
        self._folder, self._database, self._loopback = folder, database, Loopback()
        self._staying, self._brokers, self._published_to = {}, set(), None

    def type(self, written):
        line = self._loopback.moved(scaled(written), self._database)
        variables, words = split(line)
        if not words or words[0] == "export":
            os.environ.update(variables or split(line.removeprefix("export"))[0])
        elif words[0] != "bunraku":
            self._other(words[0], line)
        else:
            port = next(iter(re.findall(r"--port (\d+)", written)), None)
            self._bunraku(self._with_files(words[1:], line), os.environ | variables, port)

    def finish(self):
        for name in reversed(list(self._staying)):
            self._interrupt(name)

    def _bunraku(self, arguments, environment, port):
        parsed = parse(arguments)
        for address in URL.finditer(" ".join(arguments)):
            if address[1] == "mqtt":
                self._broker(int(address[3]))
        if parsed.name in (*SHOWS, "relay"):
            self._server(parsed, arguments, environment, self._loopback.port(port or SHOW_PORT))
        elif parsed.name == "replay":
            protocol = parsed.given["protocol"]
            if protocol in USUAL_PORTS:
                arguments += ["--port", str(self._loopback.port(port or USUAL_PORTS[protocol]))]
            self._until_it_speaks(protocol.partition(":")[0], arguments, environment)
        elif parsed.given.get("when_due"):
            self._until_it_speaks(parsed.name, arguments, environment)
            self._interrupt(parsed.name)
        elif parsed.name == "control":
            _run_here([*arguments, "--port", str(self._show().port)], environment)
        else:
            _run_here(arguments, environment)
            if output := parsed.given.get("output"):
                assert any(Path(output).parent.glob(f"{Path(output).stem}*")), "it wrote nothing"

    def _with_files(self, words, line):
        """The words as a shell expands them, once the files that they name are there."""
        expanded = []
        for before, word in zip(["", *words], map(os.path.expandvars, words), strict=False):
            word = os.path.expanduser(word)  # noqa: PTH111  A Path would drop the last slash.
            is_output = before in OUTPUTS or (words[0] == "convert" and len(expanded) == 2)
            if is_output and word.startswith(os.environ["BUNRAKU_HOME"]):
                Path(word).parent.mkdir(parents=True, exist_ok=True)  # As the page says to.
            elif not is_output and "://" not in word:
                if "VIDEOS/" in word:
                    provide("VIDEOS/", self._folder, line)
                for name in re.split(r"[=:?&#]", word):
                    provide(name, self._folder, line)
            expanded += sorted(map(str, Path().glob(word))) if "*" in word else [word]
        return expanded

    def _other(self, program, line):
        if program == "mosquitto":
            return self._broker(self._loopback.port(USUAL_PORTS["mqtt"]))
        if program == "curl":
            self._show()
            token = Path(os.environ["BUNRAKU_HOME"], "access", "token")
            line = line.replace("curl", "curl --fail --noproxy '*' --max-time 60", 1)
            line = re.sub(r"\$?\bTOKEN\b", lambda _: token.read_text().strip(), line)
        folder = ROOT if program == "python" else self._folder
        done = subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return None

    def _show(self):
        if "show" not in self._staying:
            self.type(PLAIN_SHOW)
        return self._staying["show"]

    def _server(self, parsed, arguments, environment, port):
        name = "show" if parsed.name in SHOWS else f"relay on {port}"
        for other in [key for key, each in self._staying.items() if each.port == port]:
            self._interrupt(other)
        source, broker = parsed.given.get("source", ""), parsed.given.get("broker")
        if name == "show":
            self._published_to = broker
        elif broker != self._published_to:  # A relay is healthy once a show comes through.
            show = ["serve", "--source", "push:me", "--broker", broker]
            self._server(parse(show), show, environment, self._loopback.port(SHOW_PORT))
        self._feed(source)
        quiet = ["--no-browser"] * (name == "show")
        server = self._start(name, [*arguments, "--port", str(port), *quiet], environment, port)
        with httpx.Client(base_url=server.url, trust_env=False) as client:
            _wait(server, lambda: client.get("/health").is_success)
            if parsed.name == "demo" or (source and not source.startswith("push:")):
                _wait(server, lambda: _is_live(client, source), 120)
        if "record" in parsed.given:
            time.sleep(1)  # Something for the next commands to read.
            self._interrupt(name)

    def _feed(self, source):
        """Our own `replay` stands in for a marker system or an app, unless the page started it."""
        if not (address := URL.match(source)) or address[1] in (*self._staying, "livelink"):
            return
        provide("walk.c3d", self._folder, source)
        how = [source] if address[1] == "mqtt" else [address[1], "--port", address[3]]
        self._until_it_speaks(address[1], ["replay", "walk.c3d", "--as", *how], os.environ)

    def _until_it_speaks(self, name, arguments, environment):
        process = self._start(name, arguments, environment)
        _wait(process, lambda: re.search(r"^(?!bunraku: )\S", process.output(), re.MULTILINE))

    def _start(self, name, arguments, environment, port=None):
        self._interrupt(name)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # Or it may inherit "ignore".
        log = self.enter_context(tempfile.TemporaryFile("a+"))  # noqa: SIM115
        words = [sys.executable, "-c", CONFINED, *arguments]
        process = subprocess.Popen(words, stdout=log, stderr=log, env=environment)
        self.enter_context(process)
        self.callback(process.kill)
        self._staying[name] = Server(process, port, log)
        return self._staying[name]

    def _interrupt(self, name):
        if server := self._staying.pop(name, None):
            status, said = server.interrupt(), server.output()
            assert status == 0 and "Traceback" not in said, f"{server.process.args[3:]}\n{said}"

    def _broker(self, port):
        if port not in self._brokers:
            self.enter_context(mosquitto(self._folder, port))
            self._brokers.add(port)


def _run_here(arguments, environment):
    """A command that ends by itself needs no process of its own, which would load all anew."""
    said = io.StringIO()
    with (
        patch.dict(os.environ, environment),
        contextlib.redirect_stdout(said),
        contextlib.redirect_stderr(said),
        warnings.catch_warnings(action="ignore"),
    ):
        status = app(arguments, prog_name="bunraku", standalone_mode=False)
    assert not status, f"status {status}\n{said.getvalue()}"


def _is_live(client, source):
    if source.startswith("livelink:"):
        with socket.socket(type=socket.SOCK_DGRAM) as phone:
            phone.sendto(face_packet({17: 0.5}), (HERE, int(URL.match(source)[3])))
    return client.get("/api/status").json()["performers"][0]["state"] == "live"


def _wait(server, condition, patience_s=PATIENCE_S):
    end = time.monotonic() + patience_s
    while time.monotonic() < end:
        assert server.process.poll() is None, server.output()
        with contextlib.suppress(httpx.TransportError):
            if condition():
                return
        time.sleep(0.1)
    raise TimeoutError(server.output())
