"""A seeded random walk: taps, mixed with everything that a phone can do, restores and restarts."""

import random
from collections import Counter

from tools.soak.walk.steps import Evening

STEPS = 150  # of one evening, which starts with a new table


def evening(folder, line, seed, steps=STEPS):
    """Counts what was done. Every other table has no reader, and so has the practice deck."""
    with Evening(folder / f"seed-{seed}", line if seed % 2 else None, random.Random(seed)) as one:
        try:
            for _ in range(steps):
                one.step()
        except Exception as failure:
            failure.add_note("\n".join(["The steps were:", *one.done]))
            failure.add_note(f"To repeat them: make soak ARGS=walk:{seed}")
            raise
        return one.counts


def run(folder, line, evenings, _command=None):
    counts = sum((evening(folder, line, seed) for seed in range(evenings)), Counter())
    return dict(sorted(counts.items()))
