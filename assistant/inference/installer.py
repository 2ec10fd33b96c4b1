"""Downloads a model, checks it, converts it and moves it into place in one step. Runs in a worker."""

import errno
import json
import os
import shutil
from http import HTTPStatus
from pathlib import Path

from filelock import FileLock
from huggingface_hub import get_session, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]  # Its __all__ is computed.

from assistant.core.errors import DeskhandError
from assistant.inference.catalogue import RECEIPT, File, Model

_TIMEOUT = httpx.Timeout(60, connect=5)
_CONVERTED_SHARE = 0.6
"""An upper bound on a converted model's size, as a share of its download."""


class Installer:
    def __init__(self, model: Model, store: Path) -> None:
        self._model = model
        self._store = store
        self._staging = model.staging_in(store)

    def install(self) -> None:
        name = self._model.name
        try:
            with FileLock(self._model.lock_in(self._store)):
                # Another process may have done the work while this one waited.
                if self._model.state_in(self._store, hashes=True) != "installed":
                    self._check_room()
                    for file in self._model.files:
                        self._obtain(file)
                    self._publish()
        except OfflineModeIsEnabled as error:
            raise DeskhandError(f"The model {name} is not installed. Unset HF_HUB_OFFLINE to fetch it.") from error
        except httpx.HTTPError as error:
            raise DeskhandError(
                f"Cannot download the model {name} ({str(error) or type(error).__name__}). Deskhand needs the network "
                f'once for it: connect, then run "deskhand models fetch {name}". The download resumes where it stopped.'
            ) from error
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise self._no_room() from error
            raise DeskhandError(
                f"Cannot write the model {name} to {self._store}: {error.strerror or error}. "
                "Set DESKHAND_MODELS to a folder that you can write to."
            ) from error

    @property
    def _bytes_needed(self) -> int:
        converted = int(_CONVERTED_SHARE * self._model.download_bytes) if self._model.convert else 0
        return converted + sum(file.size - file.bytes_in(self._staging) for file in self._model.files)

    def _check_room(self) -> None:
        shutil.rmtree(self._staging / "ready", ignore_errors=True)
        if shutil.disk_usage(self._store).free < self._bytes_needed:
            raise self._no_room()

    def _no_room(self) -> DeskhandError:
        return DeskhandError(
            f"The disk is too full for the model {self._model.name}, which needs {self._bytes_needed // 10**6 + 1} MB "
            f"more in {self._store}. Free some space, or set DESKHAND_MODELS to a folder on another disk."
        )

    def _obtain(self, file: File) -> None:
        path = self._staging / file.path
        path.parent.mkdir(parents=True, exist_ok=True)
        # What an earlier run left may be bad, so a failed check earns one more try from the start.
        for _ in range(2 if path.exists() else 1):
            self._download(file)
            if file.intact_in(self._staging):
                return
            path.unlink(missing_ok=True)
        raise DeskhandError(
            f"The download of {self._model.name} ({file.path}) does not match its hash, and was discarded. "
            f'Run "deskhand models fetch {self._model.name}" again; if this repeats, check your proxy or HF_ENDPOINT.'
        )

    def _download(self, file: File) -> None:
        """Carries on over dropped connections for as long as each gets further than the last."""
        while (had := file.bytes_in(self._staging)) < file.size:
            try:
                return self._receive(file, had)
            except httpx.TransportError:
                if file.bytes_in(self._staging) <= had:
                    raise

    def _receive(self, file: File, start: int) -> None:
        """The hub client's own download starts afresh in each process, so this asks for a range itself."""
        url = hf_hub_url(self._model.repo, file.path, revision=self._model.revision)
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
        with get_session().stream("GET", url, headers=headers, timeout=_TIMEOUT, follow_redirects=True) as response:
            if not response.is_success:
                raise DeskhandError(
                    f"{response.url.host} answered {response.status_code} {response.reason_phrase} for the model "
                    f"{self._model.name}. Try again later, or set HF_ENDPOINT to a mirror of the hub."
                )
            resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
            with (self._staging / file.path).open("ab" if resumed else "wb") as out:
                for chunk in response.iter_bytes():
                    out.write(chunk)
                    out.flush()
                    if out.tell() > file.size:
                        return

    def _publish(self) -> None:
        if self._model.convert:
            from assistant.inference.convert import CONVERTERS

            ready = self._staging / "ready"
            ready.mkdir()
            CONVERTERS[self._model.convert](self._staging, ready)
            files = tuple(File.found(ready, path.name) for path in sorted(ready.iterdir()))
        else:
            ready, files = self._staging, self._model.files
        (ready / RECEIPT).write_text(json.dumps({"revision": self._model.revision, "files": files}))
        for path in (RECEIPT, *(file.path for file in files)):
            with (ready / path).open("r+b") as written:
                os.fsync(written.fileno())
        home = self._store / self._model.name
        shutil.rmtree(home, ignore_errors=True)
        ready.rename(home)
        shutil.rmtree(self._staging, ignore_errors=True)
