"""Make docs/pictures/stage.png, the README's picture, from the real demo."""

from __future__ import annotations

import argparse
from pathlib import Path

from pictures import ROOT, fresh_demo, photograph, record, save

HEIGHT = 640


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--at", type=float, default=5.4, help="seconds into the demo")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/pictures/stage.png")
    arguments = parser.parse_args()
    with fresh_demo() as server:
        view = record(server.socket_url("/ws/view"), arguments.at)
        save(photograph(f"{server.url}/", HEIGHT, {"view": view}), arguments.output)


if __name__ == "__main__":
    main()
