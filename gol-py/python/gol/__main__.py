"""The entry point of the `gol` command and of `python -m gol`."""

import signal
import sys

from . import _gol


def main() -> int:
    """Runs the command, and returns its exit code."""
    # The command's own Ctrl-C handler also calls any handler installed before it.
    # Remove Python's handler, so that it is not called.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _gol.run_command(["gol", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
