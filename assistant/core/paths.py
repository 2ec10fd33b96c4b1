"""Where Deskhand keeps things."""

import os
import tempfile
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent.parent


def bundled(relative: str) -> Path:
    """A file under `assets/` or `models/`: beside the package in a checkout, inside it in a wheel."""
    checkout = _PACKAGE.parent
    return (checkout if (checkout / "pyproject.toml").exists() else _PACKAGE / "bundled") / relative


def models_folder() -> Path:
    return Path(os.environ.get("DESKHAND_MODELS") or platformdirs.user_data_path("deskhand") / "models").expanduser()


def settings_file() -> Path:
    return platformdirs.user_config_path("deskhand") / "settings.toml"


def state_folder() -> Path:
    return platformdirs.user_state_path("deskhand")


def write_private(path: Path, text: str) -> None:
    """Replace a file in one move, readable by the user alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
