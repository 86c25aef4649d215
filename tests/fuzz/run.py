"""Feeds damaged input to each parser and codec, under a cap on memory and on CPU time.

A case must load to a value that the next step can use, or raise a BunrakuError that names the file.
"""

import argparse
import collections
import os
import random
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Threads do not survive a fork.
sys.path.append(str(Path(__file__).parents[1] / "support"))

from children import in_children
from containers import damage
from targets import TARGETS

from bunraku.motion import BunrakuError, BunrakuWarning

LARGEST_REAL_BYTES = 600_000


def attempt(target, files, folder):
    """Returns "read" or "refused". Anything that it raises is a fault."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", BunrakuWarning)
        outcome = _read_and_use(target, folder / next(iter(files)))
    for each in said[:1]:
        raise AssertionError(f"warned at {Path(each.filename).name}:{each.lineno}: {each.message}")
    return outcome


def _read_and_use(target, path):
    try:
        value = target.read(path)
    except BunrakuError as error:
        assert not target.from_file or path.stem in str(error), f"it names no file: {error}"
        return "refused"
    try:
        target.use(value, path.parent)
    except BunrakuError:
        return "refused"
    return "read"


def seeds_of(target, folder, real):
    """Each is read whole once, which also compiles the kernels before any clock runs."""
    if real and not target.real:
        return []
    seeds = target.seeds(folder)
    for files in seeds:
        assert attempt(target, files, folder / "case") == "read", f"refused: {list(files)}"
    if not real:
        return seeds
    found = sorted(path for pattern in target.real.split() for path in real.rglob(pattern))
    small = [path for path in found if path.stat().st_size < LARGEST_REAL_BYTES]
    return [{path.name: path.read_bytes()} for path in small]


def case(name, seeds, seed, number):
    rng = random.Random(f"{name} {seed} {number}")
    return damage(rng.choice(seeds), rng)


def campaign(name, options, folder):
    """Prints the counts and each kind of fault. Returns how many faults there were."""
    target = TARGETS[name]
    if not (seeds := seeds_of(target, folder, options.real)):
        return 0

    def work(number):
        return attempt(target, case(name, seeds, options.seed, number), folder / "case")

    if options.replay is not None:
        print(f"The case is in {folder / 'case'}", flush=True)
        print(work(options.replay))
        return 0
    counts, kinds, started = collections.Counter(), {}, sum(os.times()[:4])
    for number, outcome in in_children(work, range(options.cases)):
        if outcome not in ("read", "refused"):
            kinds.setdefault(outcome[:60], []).append((number, outcome))
            outcome = "faults"
        counts[outcome] += 1
    told = ", ".join(f"{counts[each]} {each}" for each in ("read", "refused", "faults"))
    print(f"{name}: {told} in {sum(os.times()[:4]) - started:.1f} s of CPU", flush=True)
    for (number, outcome), *more in kinds.values():
        replay = f"{name} --seed {options.seed} --replay {number}{' --real' * bool(options.real)}"
        print(f"  {1 + len(more)} x {outcome}  [{replay}]", flush=True)
    return counts["faults"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--cases", type=int, default=1000, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=("light", "heavy"), help="heavy targets compile kernels")
    parser.add_argument("--real", action="store_true", help="damage the files of BUNRAKU_TEST_DATA")
    parser.add_argument("--replay", type=int, metavar="CASE", help="one case: kept, and uncapped")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no target {unknown.pop()}. Choose from {', '.join(TARGETS)}.")
    options.real = options.real and Path(os.environ.get("BUNRAKU_TEST_DATA", "/nowhere"))
    if options.real and not options.real.is_dir():
        parser.error("set BUNRAKU_TEST_DATA to a folder of real files.")
    names = [
        name
        for name in options.targets or TARGETS
        if options.only in (None, "heavy" if TARGETS[name].compiles else "light")
    ]
    folder = Path(tempfile.mkdtemp(prefix="bunraku-fuzz-"))
    try:
        return sum(campaign(name, options, folder) for name in names) > 0
    finally:
        if options.replay is None:
            shutil.rmtree(folder)


if __name__ == "__main__":
    sys.exit(main())
