"""Runs a command on Linux, and prints the CPU seconds of it and of all that it started."""

import contextlib
import ctypes
import os
import subprocess
import sys

PR_SET_CHILD_SUBREAPER = 36

# A process's time counts only once it has been waited for, so this one adopts the orphans.
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
with contextlib.suppress(ChildProcessError):
    while True:
        os.wait()
times = os.times()
print(times.children_user + times.children_system)
