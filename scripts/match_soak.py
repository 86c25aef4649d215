"""Play matches between random teams with random tactics, and name any that goes wrong.

python scripts/match_soak.py [MATCHES] [FIRST_SEED]
"""

from __future__ import annotations

import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.random_matches import faults, random_match

if __name__ == "__main__":
    count, first = (int(each) for each in [*sys.argv[1:], *["2000", "0"][len(sys.argv) - 1 :]])
    faulty = goals = shoot_outs = 0
    for done, seed in enumerate(range(first, first + count), 1):
        record = random_match(random.Random(seed))
        goals, shoot_outs = goals + sum(record.score), shoot_outs + bool(record.shoot_out)
        if found := faults(record):
            faulty += 1
            print(f"Seed {seed}: {', '.join(found)}", flush=True)
        if done % 100 == 0 or done == count:
            figures = f"{goals / done:.2f} goals a match, {shoot_outs} shoot-outs"
            print(f"{done} matches, {faulty} faulty, {figures}", flush=True)
    sys.exit(bool(faulty))
