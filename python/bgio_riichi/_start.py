"""The script that the engine runs for a bot file. It imports the package that it is part of."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit(sys.executable + " is older than Python 3.10: set PYTHON to a newer one")
    # Python has put this folder first, where its modules would hide others of the same name.
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [os.path.dirname(here), *(entry for entry in sys.path if entry != here)]
    from bgio_riichi._host import main

    del sys.path[0]
    main()
