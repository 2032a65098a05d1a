"""For each line of input, scores the hands of a file and prints the seconds and the total."""

import sys
import time
from pathlib import Path

from bgio_riichi import score_hand_batch

hands = Path(sys.argv[1]).read_text().splitlines()
for _ in sys.stdin:
    started = time.perf_counter()
    points = sum(score.points for score in score_hand_batch(hands) if score)
    print(time.perf_counter() - started, points, flush=True)
