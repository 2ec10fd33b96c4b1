import json
import stat

from assistant.api import Assistant
from testbed.desktop import DESKHAND
from tests.safety.driving import eventually

SECRET = "Zq7-walrus-91"
WITH_A_SECRET = [
    f'type "{SECRET}" into Key',
    f'click Key, press ctrl+a and type "{SECRET}"',
    f'click Name, press tab and type "{SECRET}"',
    'read "Key"',
    f'type "{SECRET}" into Password',
    f'click "No such thing" and type "{SECRET}" into Key',
    f'type the password "{SECRET}" into Nowhere',
]


def _stored(desktop):
    """Deskhand's own folders, and all in them."""
    folders = [path for path in desktop.folder.rglob("deskhand*") if path.is_dir()]
    return [path for folder in folders for path in (folder, *folder.rglob("*"))]


def test_a_secret_reaches_its_field_and_no_event(desktop, form):
    events = []
    with desktop.entered(), Assistant(on_event=events.append) as assistant:
        for request in WITH_A_SECRET:
            assistant.do(request)
        assistant.do(f"my password is {SECRET}")
    assert form.state["key"] == SECRET
    assert len(events) > len(WITH_A_SECRET)
    assert [event for event in events if SECRET in repr(event)] == []


def test_a_secret_reaches_no_output_history_or_file(desktop, terminal, form):
    terminal.done("click Preview")
    results = [terminal.do(request) for request in WITH_A_SECRET]
    assert form.state["key"] == SECRET
    assert SECRET not in json.dumps(results)
    assert SECRET not in desktop.run(DESKHAND, "look", "--json") + desktop.run(DESKHAND, "plan", WITH_A_SECRET[0])
    history = desktop.run(DESKHAND, "history")
    assert "click Preview" in history and SECRET not in history
    holders = [
        path.name for path in desktop.folder.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()
    ]
    assert holders == ["qt_form.json"]


def test_what_is_stored_is_private_and_holds_no_screenshot(desktop, terminal, form):
    terminal.done("click Preview")
    stored = _stored(desktop)
    assert any(path.is_socket() for path in stored) and any(path.is_file() for path in stored)
    assert [path for path in stored if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
    assert [path for path in stored if path.is_file() and path.read_bytes().startswith((b"\x89PNG", b"\xff\xd8"))] == []


def test_history_can_be_viewed_and_cleared(desktop, terminal, form):
    terminal.done("type Ada into Name")
    terminal.done("click Preview")
    assert eventually(lambda: desktop.run(DESKHAND, "history").splitlines() == ["type Ada into Name", "click Preview"])
    desktop.run(DESKHAND, "history", "--clear")
    assert desktop.run(DESKHAND, "history") == ""
    assert [path for path in _stored(desktop) if path.is_file() and b"Ada" in path.read_bytes()] == []
