"""The far side of `Worker`: makes one object and answers calls to it until the parent goes away."""

import os
import pickle
import pkgutil
import queue
import signal
import threading
from typing import IO, Any

from assistant.core.errors import DeskhandError

_abandoned = threading.Event()


def abandoned() -> bool:
    """Whether the caller has stopped waiting for the present call. What that call returns is then thrown away."""
    return _abandoned.is_set()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = _take_over_pipes()
    calls: queue.SimpleQueue[tuple[str, tuple[Any, ...]]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    name, recipe = calls.get()
    service = None
    while True:
        method, arguments = calls.get()
        try:
            if service is None:
                service = pkgutil.resolve_name(name)(*recipe)
            reply = pickle.dumps(("result", getattr(service, method)(*arguments)))
        except DeskhandError as error:
            reply = pickle.dumps(("refusal", str(error)))
        except Exception as error:
            reply = pickle.dumps(("fault", f"{type(error).__name__}: {str(error).strip()[-200:]}"))
        replies.write(reply)
        replies.flush()


def _take_over_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off the standard streams, where libraries print and child processes read."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _listen(requests: IO[bytes], calls: queue.SimpleQueue[tuple[str, tuple[Any, ...]]]) -> None:
    try:
        while True:
            if call := pickle.load(requests):
                _abandoned.clear()
                calls.put(call)
            else:
                _abandoned.set()
    finally:
        os._exit(0)  # The pipe closes however the parent ends.


if __name__ == "__main__":
    # Services import this module by its name, and must share the flag with the loop.
    from assistant.inference import serving

    serving.serve()
