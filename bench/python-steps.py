"""For each line of input, steps a VectorEnv for a moment and prints its steps a second."""

import sys
import time

from bgio_riichi import VectorEnv

size, seconds = int(sys.argv[1]), float(sys.argv[2])
with VectorEnv(size, seed="bench") as env:
    step = env.reset()
    for _ in sys.stdin:
        started, steps = time.perf_counter(), 0
        while time.perf_counter() - started < seconds:
            step = env.step(step.masks.argmax(axis=1))
            steps += size
        print(steps / (time.perf_counter() - started), flush=True)
