"""A form made from the fields of `Settings`, so that a new setting needs no code here."""

from collections.abc import Callable
from typing import get_args

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from assistant.core.errors import DeskhandError
from assistant.core.paths import settings_file
from assistant.core.settings import Settings
from assistant.desktop.x11 import hotkeys


def save(settings: Settings, changes: dict[str, object]) -> Settings:
    if changes.keys() & {"hotkey", "stop_hotkey"}:
        wanted = settings.model_dump() | changes
        if hotkeys.parse(str(wanted["hotkey"])) == hotkeys.parse(str(wanted["stop_hotkey"])):
            raise DeskhandError("The two hotkeys are the same. Change one of them.")
    try:
        return settings.saved_with(**changes)
    except ValidationError as error:
        raise DeskhandError("; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())) from error
    except OSError as error:
        raise DeskhandError(f"Cannot write {settings_file()}: {error.strerror}. Nothing was changed.") from error


class SettingsDialog(QDialog):
    saved = Signal(object)

    def __init__(self, current: Callable[[], Settings]) -> None:
        super().__init__()
        self.setWindowTitle("Deskhand settings")
        self._current = current
        self.editors: dict[str, QWidget] = {}
        form = QFormLayout(self)
        form.setContentsMargins(18, 18, 18, 14)
        form.setHorizontalSpacing(18)
        form.setVerticalSpacing(10)
        for name, field in Settings.model_fields.items():
            label = field.description or name
            editor = self.editors[name] = _editor(field, getattr(current(), name))
            editor.setAccessibleName(label)
            form.addRow(f"{label} (seconds)" if name.endswith("_seconds") else label, editor)
        self._opened_with = self._values()
        self.fault = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.fault.setObjectName("fault")
        self.fault.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(self.fault)
        form.addRow(buttons)

    def accept(self) -> None:
        changes = {name: value for name, value in self._values().items() if value != self._opened_with[name]}
        try:
            self.saved.emit(save(self._current(), changes))
        except DeskhandError as fault:
            self.fault.setText(str(fault))
            self.fault.show()
            self.adjustSize()
        else:
            super().accept()

    def _values(self) -> dict[str, object]:
        """Each kind of editor names the property that holds its value."""
        return {name: each.metaObject().userProperty().read(each) for name, each in self.editors.items()}


def _editor(field: FieldInfo, value: object) -> QWidget:
    if isinstance(value, bool):
        switch = QCheckBox()
        switch.setChecked(value)
        return switch
    if isinstance(value, int | float):
        limits = {name: getattr(rule, name) for rule in field.metadata for name in ("ge", "le") if hasattr(rule, name)}
        number = QDoubleSpinBox(decimals=int(isinstance(value, float)))
        number.setRange(limits.get("ge", 0), limits.get("le", 1e9))
        number.setValue(value)
        return number
    if choices := get_args(field.annotation):
        chooser = QComboBox()
        chooser.addItems(choices)
        chooser.setCurrentText(str(value))
        return chooser
    return QLineEdit(str(value))
