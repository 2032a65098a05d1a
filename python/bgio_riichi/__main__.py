"""The `riichi` command, for `python -m bgio_riichi` and for the script that the wheel installs."""

import os
import signal
import subprocess
import sys

from ._engine import engine_environment, find_command
from ._protocol import EngineStopped


def main() -> None:
    try:
        command = [*find_command(), *sys.argv[1:]]
    except EngineStopped as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    if sys.platform != "win32":
        os.execvpe(command[0], command, engine_environment())
    # The command receives Ctrl-C too, and prints its results before it exits.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command, env=engine_environment()))


if __name__ == "__main__":
    main()
