"""The entry point of the `gol` command and of `python -m gol`."""

import signal
import sys

from . import _gol


def main() -> int:
    """Runs the command, and returns its exit code."""
    # The command handles Ctrl-C itself, and then calls the handler that was installed
    # before its own. Remove Python's handler, so that it is not called as well.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _gol.run_command(["gol", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
