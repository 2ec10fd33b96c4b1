"""The model folder: what is in it, and fetching what is not."""

import shutil
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from assistant.core.errors import DeskhandError
from assistant.core.paths import models_folder
from assistant.core.waiting import Halt
from assistant.inference.catalogue import Model, read_catalogue
from assistant.inference.worker import Worker

OnProgress = Callable[[str, float], None]
"""Told what is going on, and how far along it is from 0 to 1."""


class ModelStore:
    def __init__(
        self, on_progress: OnProgress | None, halt: Halt, folder: Path | None = None, catalogue: Path | None = None
    ) -> None:
        self.folder = (folder or models_folder()).absolute()
        self._on_progress = on_progress
        self._halt = halt
        self._catalogue = catalogue

    @cached_property
    def models(self) -> dict[str, Model]:
        return read_catalogue(self._catalogue)

    def state(self, name: str) -> str:
        """Installed, absent or damaged, at a glance."""
        return self._model(name).state_in(self.folder)

    def verify(self, name: str) -> str:
        """The same, after hashing every file."""
        return self._model(name).state_in(self.folder, hashes=True)

    def ensure(self, name: str) -> Path:
        """The model's folder. It is downloaded first if it is absent."""
        state = self.state(name)
        if state == "damaged":
            raise DeskhandError(f'The model {name} is damaged. Run "deskhand models fetch {name}" to replace it.')
        if state == "absent":
            self._install(self._model(name))
        return self.folder / name

    def fetch(self, name: str) -> Path:
        """Like `ensure`, but checks the hashes and replaces a damaged copy."""
        if self.verify(name) != "installed":
            self._install(self._model(name))
        return self.folder / name

    def remove(self, name: str) -> bool:
        """Whether there was anything to remove. A partial download goes too."""
        from filelock import FileLock, Timeout

        model = self._model(name)
        folders = [folder for folder in (self.folder / name, model.staging_in(self.folder)) if folder.exists()]
        if not folders:
            return False
        try:
            with FileLock(model.lock_in(self.folder), timeout=0):
                for folder in folders:
                    shutil.rmtree(folder)
        except Timeout as error:
            raise DeskhandError(f"Another Deskhand is fetching {name}. Stop it, or try again later.") from error
        except OSError as error:
            raise DeskhandError(f"Cannot remove {name} from {self.folder}: {error.strerror}.") from error
        return True

    def _model(self, name: str) -> Model:
        if name not in self.models:
            raise DeskhandError(f'There is no model "{name}". The models are {", ".join(self.models)}.')
        return self.models[name]

    def _install(self, model: Model) -> None:
        """In a worker, because ending one stops a stalled connection or a conversion at once."""
        staging = model.staging_in(self.folder)
        percent = 0

        def report() -> None:
            nonlocal percent
            reached = 100 * sum(file.bytes_in(staging) for file in model.files) // model.download_bytes
            if reached > percent:
                percent = reached
                doing = "Downloading" if percent < 100 else "Preparing"
                self._tell(f"{doing} {model.name}", min(percent, 99) / 100)

        worker = Worker("The download", "assistant.inference.installer:Installer", model, self.folder)
        try:
            worker.call("install", halt=self._halt, meanwhile=report)
        finally:
            worker.close()
        self._tell(f"Installed {model.name}", 1.0)

    def _tell(self, text: str, share: float) -> None:
        if self._on_progress:
            self._on_progress(text, share)
