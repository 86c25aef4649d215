"""A PostgreSQL or MariaDB server of our own, on loopback, for as long as a block lasts."""

from __future__ import annotations

import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from ..motion import BunrakuError

PATIENCE_S = 120
_NEEDS = {
    "postgresql": ("psycopg", ("initdb", "postgres")),
    "mysql": ("pymysql", ("mariadb-install-db", "mariadbd")),
}


def lacking(kind: str) -> str | None:
    """What is not installed, of all that a server of this kind needs."""
    driver, programs = _NEEDS[kind]
    absent = [name for name in programs if not _program(name)] + [driver] * (not find_spec(driver))
    return " and ".join(absent) or None


@contextlib.contextmanager
def server(kind: str) -> Iterator[sa.URL]:
    """Its URL, with a password made for the occasion. Its data goes with it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    password = secrets.token_hex(12)
    url = sa.URL.create(f"{kind}+{_NEEDS[kind][0]}", "bunraku", password, "127.0.0.1", port)
    url = url.set(database="postgres" if kind == "postgresql" else "mysql")
    with tempfile.TemporaryDirectory(prefix="bunraku-") as scratch:
        folder = Path(scratch)
        prepare, run = (_postgresql if kind == "postgresql" else _mariadb)(folder, port, password)
        with (folder / "log").open("w") as log:
            how: dict[str, Any] = {"stdout": log, "stderr": log, "cwd": folder} | _not_root(folder)
            if subprocess.run(prepare, check=False, **how).returncode:
                raise _failure(kind, folder)
            with subprocess.Popen(run, **how) as process:
                try:
                    if not _answers(url, process):
                        raise _failure(kind, folder)
                    yield url
                finally:
                    if kind == "postgresql" and os.name == "posix":
                        process.send_signal(signal.SIGQUIT)  # It ends its own processes, at once.
                    else:
                        process.kill()


def new_database(url: sa.URL) -> str:
    """The URL, password and all, of an empty database on that server."""
    name = f"league_{secrets.token_hex(6)}"
    with _engine(url).connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    plain = url.set(drivername=url.get_backend_name(), database=name)
    return plain.render_as_string(hide_password=False)


def _postgresql(folder: Path, port: int, password: str) -> tuple[list[str], list[str]]:
    (folder / "password").write_text(password)
    prepare = "-D data -U bunraku --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
    run = f"-D data -h 127.0.0.1 -p {port} -F -c unix_socket_directories="
    return [_program("initdb"), *prepare.split()], [_program("postgres"), *run.split()]


def _mariadb(folder: Path, port: int, password: str) -> tuple[list[str], list[str]]:
    (folder / "start.sql").write_text(
        f"GRANT ALL ON *.* TO 'bunraku'@'127.0.0.1' IDENTIFIED BY '{password}';\n"
    )
    both = ["--no-defaults", f"--datadir={folder / 'data'}", "--innodb-log-file-size=8M"]
    both += ["--innodb-flush-log-at-trx-commit=0", "--skip-name-resolve"]
    run = [f"--init-file={folder / 'start.sql'}", f"--socket={folder / 'socket'}"]
    run += ["--bind-address=127.0.0.1", f"--port={port}"]
    prepare = [_program("mariadb-install-db"), *both, "--skip-test-db"]
    return prepare, [_program("mariadbd"), *both, *run]


def _program(name: str) -> str:
    """Debian keeps servers off the PATH: in sbin, or in a folder for each version."""
    folders = os.get_exec_path()
    for prefix in [Path(each).parent for each in folders]:
        folders += map(str, [prefix / "sbin", *sorted(prefix.glob("lib/postgresql/*/bin"))[::-1]])
    return shutil.which(name, path=os.pathsep.join(folders)) or ""


def _not_root(folder: Path) -> dict[str, Any]:
    """Both servers refuse to run as root."""
    if os.name != "posix" or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    for path in (folder, *folder.iterdir()):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _engine(url: sa.URL) -> sa.Engine:
    return sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)


def _answers(url: sa.URL, process: subprocess.Popen[Any]) -> bool:
    deadline = time.monotonic() + PATIENCE_S
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(DBAPIError), _engine(url).connect():
            return True
        time.sleep(0.1)
    return False


def _failure(kind: str, folder: Path) -> BunrakuError:
    return BunrakuError(f"The {kind} server did not start:\n{(folder / 'log').read_text()[-2000:]}")
