"""How the labellings' time grows with N. Run as: python tests/benchmarks/labelling.py

A labelling takes O(Npk) operations on numbers of O(N) bits, so ten times N may cost 100 times the
time. The exit status is 1 if it costs more.
"""

import random
import sys
import time

from claims.constructions import balanced_labelling, greedy_labelling

R, P, K = 4, 4, 8
SIZES = (1_000, 10_000)
ALLOWED = 100


def seconds(labelling, N):
    generator = random.Random(0)
    encoders = [[generator.randrange(R) for _ in range(N)] for _ in range(P)]
    times = []
    for _ in range(3):
        start = time.process_time()
        labelling(encoders, K)
        times.append(time.process_time() - start)
    return min(times)


def main():
    print(f"r = {R}, p = {P}, k = {K}; CPU seconds, best of 3")
    growths = []
    for labelling in (greedy_labelling, balanced_labelling):
        small, large = (seconds(labelling, N) for N in SIZES)
        growths.append(large / small)
        print(
            f"{labelling.__name__:20} N = {SIZES[0]}: {small:.3f}   N = {SIZES[1]}: {large:.3f}   "
            f"growth {growths[-1]:.0f} (allowed {ALLOWED})"
        )
    return int(max(growths) > ALLOWED)


if __name__ == "__main__":
    sys.exit(main())
