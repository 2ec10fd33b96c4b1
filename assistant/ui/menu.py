"""The menu that the character and the tray icon share."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from assistant.core.errors import DeskhandError
from assistant.core.settings import Settings
from assistant.ui.companion import Companion
from assistant.ui.history_dialog import HistoryDialog
from assistant.ui.settings_dialog import SettingsDialog, save


class Menu(QMenu):
    reconfigured = Signal()
    dialog_opened = Signal(QDialog)

    def __init__(self, companion: Companion) -> None:
        super().__init__()
        self._companion = companion
        self._dialogs: dict[str, QDialog] = {}
        self.setWindowTitle("deskhand-menu")
        self.setAccessibleName("Deskhand menu")
        self._ask = self._add("Type a request", companion.listen)
        self._stop = self._add("Stop", companion.stop)
        self.addSeparator()
        self._switches = {name: self._add_switch(name) for name in ("animations", "subtitles")}
        self._add("History…", self._open_history)
        self._add("Settings…", self._open_settings)
        self.addSeparator()
        self._hide = self._add("Hide", self.toggle_hidden)
        self._add("Quit", lambda: QApplication.exit(0))
        self.aboutToShow.connect(self._refresh)
        companion.character.menu_asked.connect(self._open_at)
        self._refresh()

    def toggle_hidden(self) -> None:
        if self._companion.stage.hidden:
            self._companion.stage.set_hidden(False)
        else:
            self._companion.hide()

    def _add(self, label: str, action: Callable[[], None]) -> QAction:
        entry = self.addAction(label)
        entry.triggered.connect(lambda: action())
        return entry

    def _add_switch(self, name: str) -> QAction:
        entry = self._add(name.capitalize(), lambda: self._switch(name))
        entry.setCheckable(True)
        return entry

    def _open_at(self, spot: QPoint) -> None:
        self.popup(spot)

    def _refresh(self) -> None:
        settings = self._companion.settings
        self._ask.setText(f"Type a request\t{settings.hotkey.title()}")
        self._stop.setText(f"Stop\t{settings.stop_hotkey.title()}")
        self._hide.setText("Show" if self._companion.stage.hidden else f"Hide until {settings.hotkey.title()}")
        for name, entry in self._switches.items():
            entry.setChecked(getattr(settings, name))

    def _switch(self, name: str) -> None:
        try:
            self._adopt(save(self._companion.settings, {name: self._switches[name].isChecked()}))
        except DeskhandError as fault:
            self._companion.notify(str(fault))

    def _adopt(self, settings: Settings) -> None:
        self._companion.configure(settings)
        self.reconfigured.emit()

    def _open_settings(self) -> None:
        if "settings" not in self._dialogs:
            dialog = SettingsDialog(lambda: self._companion.settings)
            dialog.saved.connect(self._adopt)
            self._keep("settings", dialog)
        self._present("settings")

    def _open_history(self) -> None:
        worker = self._companion.worker
        if "history" not in self._dialogs:
            dialog = HistoryDialog(self._companion.box.history)
            dialog.clear_button.clicked.connect(lambda: worker.clear_history())
            worker.recalled.connect(dialog.fill)
            self._keep("history", dialog)
        worker.recall()
        self._present("history")

    def _keep(self, name: str, dialog: QDialog) -> None:
        self._dialogs[name] = dialog
        dialog.finished.connect(lambda: self._dialogs.pop(name).deleteLater())

    def _present(self, name: str) -> None:
        self._dialogs[name].show()
        self.dialog_opened.emit(self._dialogs[name])
