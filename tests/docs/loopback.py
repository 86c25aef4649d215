"""Puts this machine, and ports of the test's own, in place of every address in a command."""

import re
from collections import defaultdict

from running import free_port

HERE, NETWORK = "127.0.0.1", "127.0.0.2"
SHOW_PORT = 8765
USUAL_PORTS = {"vicon": 801, "natnet": 1510, "qtm": 22223, "mqtt": 1883, "vmc": 39539}
USUAL_PORTS |= {"livelink": 11111, "http": SHOW_PORT, "https": SHOW_PORT}
DATABASES = ("postgresql", "mysql")
# `--public` is a name that a process answers to, and never one that it looks up or reaches.
URL = re.compile(r"(?<!--public )\b([a-z]+)://(?:[^@/\s\"']*@)?([\w.-]*)(?::(\w+))?")

# `--lan` finds NETWORK as the machine's address. Whatever else is tried fails, and is not sent.
CONFINED = f"""
import sys

def confine(event, arguments):
    if event == "socket.bind" and arguments[1] == ("", 0):
        host = None  # An MQTT client's own end, before it connects.
    elif event in ("socket.bind", "socket.connect", "socket.sendto"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    else:
        host = arguments[0] if event in ("socket.getaddrinfo", "socket.gethostbyname") else None
    if host not in (None, "localhost", "::1", {HERE!r}, {NETWORK!r}):
        raise RuntimeError(f"{{host!r}} is beyond loopback")

sys.addaudithook(confine)
from bunraku.server.access import addresses
addresses.machine_addresses = lambda: [{NETWORK!r}]
from bunraku.server.cli import main
main()"""


class Loopback:
    """One free port for each port that a page names, so that its commands still meet."""

    def __init__(self):
        self._ports = defaultdict(free_port)

    def port(self, written):
        return self._ports[str(written)]

    def moved(self, line, database):
        """`database(kind)` starts one and gives its URL."""
        line = re.sub(r"--port \w+", "", line)
        host = HERE if " replay " in line else NETWORK
        line = re.sub(r"--host \S+", f"--host {host}", line)
        line = URL.sub(self._url, line)
        line = re.sub(rf"({'|'.join(DATABASES)})://[^\s\"']*", lambda at: database(at[1]), line)
        strays = set(re.findall(r"\b\d+\.\d+\.\d+\.\d+\b", line)) - {HERE, NETWORK}
        assert not strays, f"no stand-in for {strays}: see tests/docs/loopback.py"
        return line

    def _url(self, found):
        scheme, _, port = found.groups()
        if scheme in (*DATABASES, "sqlite"):
            return found[0]
        assert scheme in USUAL_PORTS, f"no stand-in for {found[0]}: see tests/docs/loopback.py"
        host = NETWORK if scheme == "https" else HERE
        before = found.string[found.start() : found.start(2)]
        return f"{before}{host}:{self.port(port or USUAL_PORTS[scheme])}"
