"""Every way in which a command of the manual is not run as it is written.

Addresses are in loopback.py, and the files that commands name are in samples.py.
"""

import re

OTHER_PROGRAMS = ("curl", "openssl", "python", "mosquitto")

NOT_RUN = {
    r"python3 dev\.py (test|setup)|.*client_build\.py": "it is, or starts, this very run",
    r"pip install": "it needs a registry; test_packaging.py installs a wheel and a git URL",
    r"docker ": "it needs a registry and a daemon",
}

# Each pattern is replaced, in this order.
SCALED = {
    r"^python3 dev\.py demo": "bunraku demo",  # The rest of it has made this environment.
    r"^\.venv/bin/": "",
    r"-m pytest": "-m pytest --collect-only",
    r"bunraku bench.*": "bunraku bench smoothing",  # All of them take an hour of an idle machine.
    r"--cases \d+": "--cases 5",
    r"--count \d+": "--count 2",
    r"--matches \d\d+": "--matches 20",
    r"--seconds \d+": "--seconds 10",
    r"--floor \d+": "--floor 2 --seconds 5",
    r"league import amberwick.*": r"\g<0> --db own.db",  # It is instead of the page's first import.
    # A camera is a video, and one folder cannot show both a body and bare markers.
    r"(\w+)=camera:\d": r"\1=VIDEOS/\1.mp4",
    r"camera:\d(?= --track face)": "close-up.mp4",
    r"camera:\d": "webcam.mp4",
    r"VIDEOS/(?=.*--markers)": "MARKERS/",
}

# What a reader would put for a word in capitals. HOST, a port and TOKEN are known at run time.
FILLED = {
    r"(?<=replay )FILE": "walk.c3d",
    r"(?<=batch )FOLDER": "day/",
    r"(?<=--clips )FOLDER": "clips/",
    r"(?<=control character )NAME": "sheep",
    r"(?<=control mood )NAME": "happiness",
    r"(?<=info )MODEL": "fox.glb",
    r"\bRIG\b": "lenses.toml",
    r"\bOUT\b": "out",
    r"\bSECONDS\b": "1",
    r"\bHZ\b": "8",
    r"\bTOPIC\b": "stage",
    r"(?<=--db )URL": "postgresql://HOST/league",
}


def why_not_run(line):
    return next((why for pattern, why in NOT_RUN.items() if re.match(pattern, line)), None)


def scaled(line):
    for pattern, replacement in (SCALED | FILLED).items():
        line = re.sub(pattern, replacement, line)
    return line
