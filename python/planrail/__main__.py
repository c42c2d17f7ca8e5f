"""`python -m planrail`, which is the `planrail` command."""

import os
import signal
import sys

from ._native import run_command

if __name__ == "__main__":
    # Python's own handler could not run until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command([os.fsencode(argument).decode(errors="replace") for argument in sys.argv[1:]]))
