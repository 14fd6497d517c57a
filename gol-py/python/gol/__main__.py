"""The `gol` command."""

import signal
import sys

from . import _gol


def main() -> int:
    """Runs the command, and returns its exit code."""
    # The command answers Ctrl-C itself, and would then pass it on to Python's handler.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _gol.command(["gol", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
