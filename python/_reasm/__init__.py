"""The native part of reasm, and its command.

It stands apart from the package `reasm` so that the command starts without NumPy, whose threads
would keep it from giving a match a network of its own.
"""

import signal
import sys
from pathlib import Path

from . import _native


def main() -> int:
    """Run the `reasm` command."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(sys.argv, Path(sys.argv[0]).resolve(), Path(_native.__file__))
