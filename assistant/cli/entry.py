"""The `deskhand` program. A stop goes out before anything slow is imported."""

import sys

from assistant.desktop.sockets import send


def stop() -> None:
    """Stop whatever Deskhand is doing on this desktop."""
    print("Stopped." if send("stop") else "Deskhand is not running.")


def main() -> None:
    if sys.argv[1:] == ["stop"]:
        return stop()
    from assistant.cli.main import run

    return run()
