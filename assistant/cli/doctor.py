"""`deskhand doctor`: what is missing, and its cure."""

import contextlib
import ctypes
import importlib.util
import json
import shutil
from collections.abc import Callable

from assistant.core.errors import DeskhandError
from assistant.core.settings import Settings
from assistant.core.waiting import Halt

# Without one of these Qt aborts the process, so they are tried first. Each with its Debian package.
_QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def _loads(library: str) -> bool:
    with contextlib.suppress(OSError):
        return bool(ctypes.CDLL(library))
    return False


def _qt_libraries() -> None:
    if missing := [package for library, package in _QT_LIBRARIES.items() if not _loads(library)]:
        raise DeskhandError(f"The character needs system libraries. Run: sudo apt install {' '.join(missing)}")


def require_qt() -> None:
    from assistant.desktop.x11.connection import connect

    connect().close()
    _qt_libraries()


def _python_libraries() -> None:
    needed = ("PySide6", "llama_cpp", "rapidocr", "onnxruntime", "cv2", "mss", "Xlib", "dbus_fast", "tokenizers")
    if missing := [name for name in needed if not importlib.util.find_spec(name)]:
        raise DeskhandError(
            f'Missing: {", ".join(missing)}. Run "scripts/setup" in the checkout, or reinstall Deskhand.'
        )


def _desktop() -> None:
    from assistant.desktop.system import Desktop

    with contextlib.closing(Desktop(Halt())) as desktop:
        desktop.camera.grab(desktop.windows.screen())
        if not desktop.windows.managed():
            raise DeskhandError("No window manager is running, so windows cannot be told apart. Start one.")


def _tree() -> None:
    from assistant.desktop.atspi.tree import Tree

    with contextlib.closing(Tree(Halt())) as tree:
        if not tree.available:
            raise DeskhandError(
                "No accessibility bus, so only OCR is used. Run: sudo apt install at-spi2-core, and log in again."
            )


def _programs() -> None:
    needed = {"xdg-open": "xdg-utils"} | (
        {"tesseract": "tesseract-ocr"} if Settings.load().ocr_engine == "tesseract" else {}
    )
    if missing := [package for program, package in needed.items() if not shutil.which(program)]:
        raise DeskhandError(f"Run: sudo apt install {' '.join(missing)}")


def _models() -> None:
    from assistant.inference.store import ModelStore

    store = ModelStore(None, Halt())
    if missing := [name for name, model in store.models.items() if model.default and store.state(name) != "installed"]:
        raise DeskhandError(f"Not installed: {', '.join(missing)}. With a network, run: deskhand models fetch")


_CHECKS: dict[str, Callable[[], object]] = {
    "Settings": Settings.load,
    "Python libraries": _python_libraries,
    "System libraries": _qt_libraries,
    "Programs": _programs,
    "Display": _desktop,
    "Accessibility": _tree,
    "Models": _models,
}


def examine(as_json: bool) -> bool:
    """Print each check, and return whether all passed."""
    faults = dict.fromkeys(_CHECKS, "")
    for name, check in _CHECKS.items():
        try:
            check()
        except (DeskhandError, ImportError) as fault:
            faults[name] = str(fault)
    healthy = not any(faults.values())
    if as_json:
        print(
            json.dumps({"ok": healthy, "checks": [{"name": n, "ok": not f, "message": f} for n, f in faults.items()]})
        )
    else:
        print(
            "\n".join(
                f"{'FAIL' if fault else 'ok':4}  {name}{': ' * bool(fault)}{fault}" for name, fault in faults.items()
            )
        )
    return healthy
