"""Real applications, started the same way by every test and benchmark."""

import http.server
import json
import os
import shutil
import sys
import threading
import unittest
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
PAGES = Path(__file__).parent / "pages"

_OFFICE_SETTINGS = {
    "/org.openoffice.Office.Common/Misc": {"ShowTipOfTheDay": "false", "FirstRun": "false"},
    "/org.openoffice.Setup/Product": {"ooSetupLastVersion": "99.0"},
    "/org.openoffice.Office.Recovery/RecoveryInfo": {"Enabled": "false"},
}
_FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
    "browser.preonboarding.enabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "security.sandbox.warn_unprivileged_namespaces": False,
}


def _require(browser):
    if not shutil.which(browser):
        raise unittest.SkipTest(f"{browser} is not installed")


def chromium_command(desktop, *flags):
    _require("chromium")
    return [
        "chromium",
        f"--user-data-dir={desktop.home}/.chromium",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
        *["--disable-gpu", "--disable-quic", "--password-store=basic", "--test-type", "--hide-crash-restore-bubble"],
        *["--no-sandbox"] * (os.geteuid() == 0),
        *flags,
    ]


def chromium(desktop, url, title, *flags):
    return desktop.launch(*chromium_command(desktop, "--window-size=1200,900", *flags), url, title=title)


def firefox(desktop, url, title):
    _require("firefox-esr")
    profile = desktop.home / ".firefox"
    profile.mkdir(exist_ok=True)
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("".join(lines))
    return desktop.launch("firefox-esr", "--no-remote", "--profile", profile, url, title=title)


def office(desktop, *arguments, title):
    items = (
        f'<item oor:path="{path}"><prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop></item>'
        for path, values in _OFFICE_SETTINGS.items()
        for name, value in values.items()
    )
    settings = desktop.home / ".config/libreoffice/4/user/registrymodifications.xcu"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{"".join(items)}</oor:items>')
    return desktop.launch("soffice", "--nologo", "--norestore", "--nolockcheck", *arguments, title=title)


class Program:
    """One of our own small Qt, GTK or Tk programs, which writes its state to a file whenever that changes."""

    def __init__(self, desktop, name, *arguments, env=None):
        self._state = desktop.folder / f"{name}.json"
        self._state.unlink(missing_ok=True)
        python = sys.executable if name.startswith("qt") else "/usr/bin/python3"
        self.process = desktop.launch(python, PROGRAMS / f"{name}.py", self._state, *arguments, title=name, env=env)

    @property
    def state(self):
        return json.loads(self._state.read_text()) if self._state.exists() else {}


class Site(http.server.ThreadingHTTPServer):
    """Serves pages on loopback. A page that loads /report.js posts its state here."""

    def __init__(self, **pages):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages = {path.name: path.read_text() for path in PAGES.iterdir()} | pages
        self.state = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def url(self, page):
        return f"http://127.0.0.1:{self.server_port}/{page}"


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.path[1:].partition("?")[0])
        self.send_response(404 if page is None else 200)
        self.send_header("Content-Type", f"text/{'javascript' if self.path.endswith('.js') else 'html'}; charset=utf-8")
        self.end_headers()
        self.wfile.write((page or "").encode())

    def do_POST(self):
        state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if state["at"] >= self.server.state.get("at", 0):
            self.server.state = state
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass
