import tomllib

import pytest
from PySide6.QtWidgets import QApplication

from assistant.core.errors import DeskhandError
from assistant.core.paths import settings_file
from assistant.core.settings import Settings
from assistant.desktop.x11 import hotkeys
from assistant.ui.menu import Menu


@pytest.fixture
def choose(companion, qtbot):
    """Picks a menu entry, and gives the dialog that it opened."""
    qtbot.addWidget(menu := Menu(companion))
    opened = []
    menu.dialog_opened.connect(opened.append)

    def pick(label):
        next(action for action in menu.actions() if action.text().startswith(label)).trigger()
        return opened[-1] if opened else None

    yield pick
    for window in QApplication.topLevelWidgets():
        if window.isVisible() and window in opened:
            window.reject()


def test_a_switch_in_the_menu_is_stored_and_reaches_the_agent(choose, agent, qtbot):
    choose("Subtitles")
    assert Settings.load().subtitles is False
    qtbot.waitUntil(lambda: hasattr(agent, "settings") and not agent.settings.subtitles)


def test_the_dialog_has_every_setting_and_stores_only_what_changed(choose, companion):
    dialog = choose("Settings")
    assert list(dialog.editors) == list(Settings.model_fields)
    dialog.editors["preview"].setChecked(True)
    dialog.editors["target_seconds"].setValue(9)
    dialog.editors["ocr_engine"].setCurrentText("tesseract")
    dialog.accept()
    assert tomllib.loads(settings_file().read_text()) == {
        "preview": True,
        "target_seconds": 9,
        "ocr_engine": "tesseract",
    }
    assert companion.settings.preview


@pytest.mark.parametrize(("hotkey", "complaint"), [("ctrl+nonsense", "not a hotkey"), ("Alt+Ctrl+X", "the same")])
def test_the_dialog_refuses_a_bad_hotkey(choose, hotkey, complaint):
    dialog = choose("Settings")
    dialog.editors["hotkey"].setText(hotkey)
    dialog.accept()
    assert dialog.isVisible() and complaint in dialog.fault.text() and not settings_file().exists()


def test_history_is_shown_newest_first_and_can_be_cleared(choose, companion, agent, qtbot):
    agent.past += ["first", "second"]
    dialog = choose("History")
    qtbot.waitUntil(lambda: dialog.requests.count() == 2)
    assert dialog.requests.item(0).text() == "second"
    dialog.clear_button.click()
    qtbot.waitUntil(lambda: dialog.requests.count() == 0 and not companion.box.history)
    assert agent.past == []


@pytest.mark.parametrize(
    ("one", "other"), [("Ctrl + Alt + A", "alt+control+a"), ("super+Page Up", "win+prior"), ("F9", "f9")]
)
def test_a_hotkey_has_many_spellings(one, other):
    assert hotkeys.parse(one) == hotkeys.parse(other)


@pytest.mark.parametrize("hotkey", ["", "ctrl+", "hyperdrive+a", "a", "shift+space"])
def test_a_hotkey_that_is_none_or_would_swallow_typing_is_refused(hotkey):
    with pytest.raises(DeskhandError):
        hotkeys.parse(hotkey)
