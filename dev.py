"""Set Bunraku up in .venv and run it, on a machine that has only Python.

python3 dev.py demo [FLAGS]      run the demo; FLAGS go to `bunraku demo`
python3 dev.py test [ARGUMENTS]  run the linters and tests; ARGUMENTS go to pytest
python3 dev.py setup             only install the packages that those need
python3 dev.py pins [FLAGS]      remake constraints.txt; --upgrade takes the newest releases
"""

# This file keeps to syntax that Python 3.6 can parse, so that an old one gets this far.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Bunraku needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Install one from python.org or your package manager, and run dev.py with it."
    )

import hashlib
import os
import shutil
import signal
import subprocess
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "packaging_hooks"))  # As pip does: the hooks import one another.

from packaging_hooks import client_build  # noqa: E402
from packaging_hooks.node_runtime import NODE_REQUIREMENT, npm_on_path  # noqa: E402

VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
PYPROJECT = ROOT / "pyproject.toml"
PINS = ROOT / "constraints.txt"
CLIENT_BUILD = ROOT / "packaging_hooks" / "client_build.py"
CHROMIUM_DOWNLOAD_S = 300
QUICK_TESTS = ["--numprocesses", "auto", "-m", "not slow"]


def say(text: str) -> None:
    print(f"==> {text}", file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


def stamp_for(step: str) -> Path:
    """The file that exists once `step` was done for the present dependencies, in this folder."""
    inputs = PYPROJECT.read_bytes() + PINS.read_bytes() + bytes(ROOT)
    return VENV / f".{step}-{hashlib.sha256(inputs).hexdigest()[:16]}"


def mark_done(step: str) -> None:
    # Older stamps must go, or a return to an older commit would find its own and install nothing.
    current = stamp_for(step)
    for stamp in VENV.glob(f".{step}-*"):
        stamp.unlink()
    current.touch()


def make_venv() -> None:
    if PYTHON.exists() and shutil.which("pip", path=PROGRAMS):
        return
    say("Making .venv")
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not make .venv. On Debian and Ubuntu, install the package python3-venv.")


def pip_install(*requirements: str) -> None:
    flags = ["--disable-pip-version-check", "--quiet", "--constraint", PINS.name]
    if not succeeds(PYTHON, "-m", "pip", "install", *flags, *requirements):
        sys.exit(
            "pip failed; its reason is above. Check the network. After a change of "
            "dependencies run `python3 dev.py pins`, and if .venv is broken, delete it."
        )


def provide_node() -> None:
    if not stamp_for("node").exists() and not npm_on_path():
        say("Installing Node into .venv, to build the web client")
        pip_install(NODE_REQUIREMENT)
        mark_done("node")


def read_pyproject() -> dict[str, Any]:
    return tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))


def build_requirements() -> list[str]:
    return read_pyproject()["build-system"]["requires"]


def prepare_to_run() -> None:
    build_client()
    if not stamp_for("run").exists():
        say("Installing Bunraku and its dependencies (a minute or two, the first time)")
        install(".")


def prepare_to_test() -> None:
    build_client()
    provide_node()
    if not stamp_for("test").exists():
        say("Installing Bunraku, its dependencies, the linters and the test tools")
        # With the build requirements at hand, the packaging tests need no network.
        install(".[dev]", *build_requirements())
        mark_done("test")


def build_client() -> None:
    make_venv()
    if not client_build.is_built():
        provide_node()
        say("Building the web client")
        if not succeeds(PYTHON, CLIENT_BUILD):
            sys.exit(1)


def install(project: str, *tools: str) -> None:
    pip_install("--no-compile", "--editable", project, *tools)
    # pip would compile on one core, the libraries' own tests too, and none of our folders.
    ours = read_pyproject()["tool"]["setuptools"]["package-dir"].values()
    libraries = VENV.glob("Lib/site-packages" if os.name == "nt" else "lib/python*/site-packages")
    skipped = r"site-packages.*[/\\]tests[/\\]"
    succeeds(PYTHON, "-m", "compileall", "-qq", "-j0", "-x", skipped, *ours, *libraries)
    mark_done("run")


def provide_chromium() -> None:
    if stamp_for("chromium").exists() or succeeds(PYTHON, "tests/support/browser.py"):
        return
    mark_done("chromium")  # One try is enough: without a network it takes minutes to fail.
    say("No Chromium was found, so fetching Playwright's. Without one, browser tests are skipped")
    with suppress(subprocess.TimeoutExpired):
        command = [PYTHON, "-m", "playwright", "install", "--no-shell", "chromium"]
        subprocess.run(command, timeout=CHROMIUM_DOWNLOAD_S)


def demo(flags: list[str]) -> int:
    prepare_to_run()
    command = [str(PROGRAMS / "bunraku"), "demo", *flags]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches the server by itself, so wait for its status.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    prepare_to_test()
    provide_chromium()
    os.environ["PYRIGHT_PYTHON_IGNORE_WARNINGS"] = "1"  # Or it asks PyPI for a newer self.
    os.environ.setdefault("NODE_OPTIONS", "--max-semi-space-size=128")  # Less collecting.
    npm = [PYTHON, CLIENT_BUILD, "run", "--silent"]
    steps = {
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "pyright": [PYTHON, "-m", "pyright"],
        "lint-imports": [PROGRAMS / "lint-imports"],
        "tsc": [*npm, "check"],
        "biome": [*npm, "lint"],
        "vitest": [*npm, "test"],
        "pytest": [PYTHON, "-m", "pytest", *(arguments or QUICK_TESTS)],
    }
    # pyright takes minutes on one core, so it runs beside the rest.
    typing = subprocess.Popen(steps.pop("pyright"), cwd=ROOT, stdout=subprocess.PIPE, text=True)
    failed = []
    for name, command in steps.items():
        say(name)
        if not succeeds(*command):
            failed.append(name)
    say("pyright")
    print(typing.communicate()[0], end="")
    failed += ["pyright"] if typing.returncode else []
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def setup(_: list[str]) -> int:
    prepare_to_test()
    return 0 if succeeds(PYTHON, CLIENT_BUILD, "--version") else 1


def pins(flags: list[str]) -> int:
    make_venv()
    if not shutil.which("uv", path=PROGRAMS):
        pip_install("uv")
    command = [PROGRAMS / "uv", "pip", "compile", PYPROJECT.name, "-", "--all-extras", "--quiet"]
    command += ["--universal", "--python-version", "3.11", "--output-file", PINS.name]
    command += ["--no-annotate", "--custom-compile-command", "python3 dev.py pins", *flags]
    tools = "\n".join([NODE_REQUIREMENT, *build_requirements()])
    return subprocess.run(command, cwd=ROOT, input=tools, text=True).returncode


def main(arguments: list[str]) -> int:
    commands = {"demo": demo, "test": test, "setup": setup, "pins": pins}
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0] not in commands:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        return commands[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
