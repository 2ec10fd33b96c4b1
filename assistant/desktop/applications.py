"""Installed applications, by their everyday names (freedesktop.org desktop entries)."""

import configparser
import contextlib
import re
import shlex
import shutil
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

from platformdirs.unix import Unix
from rapidfuzz import fuzz

from assistant.core.errors import DeskhandError

# A category: the type of file whose default application is meant, and what people call it.
_EVERYDAY = {
    "TextEditor": ("text/plain", "text editor, editor, notepad"),
    "Calculator": ("", "calculator"),
    "FileManager": ("inode/directory", "file manager, files, file browser, file explorer, explorer, finder"),
    "WebBrowser": ("x-scheme-handler/https", "browser, web browser, internet, internet browser"),
    "TerminalEmulator": ("", "terminal, console, command line, command prompt"),
    "WordProcessor": ("application/vnd.oasis.opendocument.text", "word processor"),
    "Spreadsheet": ("application/vnd.oasis.opendocument.spreadsheet", "spreadsheet, spreadsheets"),
    "Presentation": ("application/vnd.oasis.opendocument.presentation", "presentation, slides"),
    "Email": ("x-scheme-handler/mailto", "mail, email, e-mail, mail client, email client, inbox"),
    "Player": ("audio/mpeg", "media player, music player, video player"),
}


@dataclass(frozen=True)
class Application:
    id: str
    name: str
    generic_name: str
    command: tuple[str, ...]
    categories: frozenset[str]
    window_class: str

    @property
    def names(self) -> set[str]:
        """Its own names, which its windows also go by."""
        names = (self.name, Path(self.command[0]).name, self.window_class, self.id.rpartition(".")[2])
        return {name.lower() for name in names if name}

    def fit(self, said: str) -> int:
        """How well these words name it, from 0 (not at all) to 4."""
        own = self.name.lower()
        if said == own:
            return 4
        if any(said in _EVERYDAY[category][1].split(", ") for category in self.categories & _EVERYDAY.keys()):
            return 3
        if said in self.names or said == self.generic_name.lower():
            return 2
        return int(f" {said} " in f" {own} " or fuzz.ratio(said.replace(" ", ""), own.replace(" ", "")) >= 85)


def _sections(path: Path) -> configparser.ConfigParser:
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters=["="])
    with contextlib.suppress(configparser.Error, UnicodeError):
        parser.read(path, encoding="utf-8")
    return parser


def installed() -> list[Application]:
    folders = Unix("applications", multipath=True).iter_data_paths()
    paths = {path.stem: path for folder in reversed(list(folders)) for path in sorted(folder.rglob("*.desktop"))}
    found = []
    for app_id, path in sorted(paths.items()):
        sections = _sections(path)
        entry = dict(sections["Desktop Entry"]) if "Desktop Entry" in sections else {}
        if "true" in (entry.get("nodisplay"), entry.get("hidden"), entry.get("terminal")):
            continue
        with contextlib.suppress(ValueError):
            command = [w.replace("%%", "%") for w in shlex.split(entry.get("exec", "")) if not re.fullmatch(r"%\w", w)]
            if command and shutil.which(command[0]):
                categories = frozenset(entry.get("categories", "").split(";"))
                names = entry.get("name", app_id), entry.get("genericname", "")
                found.append(Application(app_id, *names, tuple(command), categories, entry.get("startupwmclass", "")))
    return found


def possibly_called(name: str) -> list[Application]:
    return [app for app in installed() if app.fit(" ".join(name.lower().split()))]


def called(name: str) -> list[Application]:
    """The applications that the name fits best, the user's default first."""
    said = " ".join(name.lower().split())
    fits = {app: app.fit(said) for app in installed()}
    best = [app for app, fit in fits.items() if fit and fit == max(fits.values())]
    kinds = [kind for kind, words in _EVERYDAY.values() if kind and said in words.split(", ")]
    default = _default_for(kinds[0]) if kinds and len(best) > 1 else ""
    return sorted(best, key=lambda app: app.id != default)


def _default_for(kind: str) -> str:
    if not shutil.which("xdg-mime"):
        return ""
    asked = subprocess.run(["xdg-mime", "query", "default", kind], capture_output=True, text=True, check=False)
    return asked.stdout.strip().removesuffix(".desktop")


def folder_called(name: str) -> Path | None:
    """A path, or the everyday name of a folder in the user's home."""
    said = re.sub(r" (?:folder|directory)$|^(?:folder|directory) ", "", name, flags=re.IGNORECASE)
    if said.lower() == "home":
        return Path.home()
    with contextlib.suppress(OSError, RuntimeError, ValueError):
        places = [Path.home() / Path(said).expanduser()]
        places += [path for path in Path.home().iterdir() if path.name.lower() == said.lower()]
        if said.lower() in ("documents", "downloads", "pictures", "videos", "music", "desktop"):
            places.append(getattr(Unix(), f"user_{said.lower()}_path"))
        return next((path for path in places if path.is_dir()), None)
    return None


def start(*command: str) -> subprocess.Popen[bytes]:
    """Start a program that outlives Deskhand. No shell is involved."""
    silent = subprocess.DEVNULL
    try:
        process = subprocess.Popen(
            command, stdin=silent, stdout=silent, stderr=silent, cwd=Path.home(), start_new_session=True
        )
    except OSError as fault:
        raise DeskhandError(f"Cannot start {command[0]}: {fault.strerror}. Check that it is installed.") from fault
    threading.Thread(target=process.wait, daemon=True).start()
    return process


def show(address: str) -> subprocess.Popen[bytes]:
    """Open a web address or folder in the user's default application for it."""
    return start("xdg-open", address)
