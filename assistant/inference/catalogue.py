"""The models that can be fetched, and the record that an installed one carries."""

from __future__ import annotations

import hashlib
import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from assistant.core.paths import bundled

RECEIPT = "installed.json"


class File(NamedTuple):
    path: str
    size: int
    sha256: str

    @classmethod
    def found(cls, folder: Path, path: str) -> File:
        with (folder / path).open("rb") as content:
            return cls(path, (folder / path).stat().st_size, hashlib.file_digest(content, "sha256").hexdigest())

    def bytes_in(self, folder: Path) -> int:
        try:
            return (folder / self.path).stat().st_size
        except OSError:
            return 0

    def intact_in(self, folder: Path) -> bool:
        return self.bytes_in(folder) == self.size and File.found(folder, self.path) == self


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    purpose: Literal["planning", "meaning", "vision"]
    licence: str
    repo: str
    revision: str
    files: tuple[File, ...]
    default: bool = False
    convert: Literal["smollm", "smolvlm"] | None = None

    @property
    def download_bytes(self) -> int:
        return sum(file.size for file in self.files)

    def state_in(self, store: Path, *, hashes: bool = False) -> Literal["installed", "absent", "damaged"]:
        """Judged by the files' sizes, or with `hashes` by their content."""
        folder = store / self.name
        if not folder.exists():
            return "absent"
        try:
            receipt = json.loads((folder / RECEIPT).read_bytes())
            if receipt["revision"] != self.revision:
                return "absent"
            files = [File(*file) for file in receipt["files"]]
            sound = all(file.intact_in(folder) if hashes else file.bytes_in(folder) == file.size for file in files)
        except (OSError, ValueError, LookupError, TypeError):
            return "damaged"
        return "installed" if sound else "damaged"

    def staging_in(self, store: Path) -> Path:
        """Where its download grows until it is whole."""
        return store / ".partial" / self.name

    def lock_in(self, store: Path) -> Path:
        return store / ".partial" / f"{self.name}.lock"


def read_catalogue(path: Path | None = None) -> dict[str, Model]:
    entries = tomllib.loads((path or bundled("models/catalogue.toml")).read_text(encoding="utf-8"))
    return {
        name: Model(name, **entry | {"files": tuple(File(**file) for file in entry["files"])})
        for name, entry in entries.items()
    }
