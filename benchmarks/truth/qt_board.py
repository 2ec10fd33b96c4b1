"""Shows the board that the file named first asks for, and writes what its widgets say to the file named second."""

import json
import sys
from pathlib import Path

from PySide6 import QtWidgets as w
from PySide6.QtCore import QTimer

wanted_file, report_file = map(Path, sys.argv[1:])
app = w.QApplication([])
window = w.QWidget(windowTitle="Board")
window.setFixedSize(680, 280)
widgets = {}
dialog = None
shown_step = None


def arrange(wanted):
    global dialog
    for key, control in wanted["controls"].items():
        if key not in widgets:
            widgets[key] = (w.QPushButton if control["role"] == "button" else w.QCheckBox)(window)
        widget = widgets[key]
        widget.setText(control["label"])
        widget.setGeometry(*control["box"])
        widget.setEnabled(control["enabled"])
        widget.setChecked(control["checked"])
        widget.show()
    for key in widgets.keys() - wanted["controls"].keys():
        widgets.pop(key).deleteLater()
    if dialog:
        dialog.close()
        dialog = None
    if wanted["dialog"]:
        dialog = w.QDialog(window, windowTitle=wanted["dialog"]["title"], modal=True, minimumWidth=320)
        row = w.QHBoxLayout(dialog)
        for label in wanted["dialog"]["buttons"]:
            row.addWidget(w.QPushButton(label))
        dialog.show()


def describe(widget):
    return {
        "role": "checkbox" if isinstance(widget, w.QCheckBox) else "button",
        "label": widget.text(),
        "box": widget.geometry().getRect(),
        "enabled": widget.isEnabled(),
        "checked": widget.isChecked(),
    }


def report():
    controls = {key: describe(widget) for key, widget in widgets.items() if widget.isVisible()}
    state = {"step": shown_step, "controls": controls, "dialog": None}
    if dialog and dialog.isVisible():
        buttons = [describe(button) for button in dialog.findChildren(w.QPushButton)]
        state["dialog"] = {"title": dialog.windowTitle(), "buttons": buttons}
    draft = report_file.with_suffix(".draft")
    draft.write_text(json.dumps(state))
    draft.replace(report_file)


def poll():
    global shown_step
    wanted = json.loads(wanted_file.read_text())
    if wanted["step"] != shown_step:
        shown_step = wanted["step"]
        arrange(wanted)
        QTimer.singleShot(50, report)


timer = QTimer(interval=40, timeout=poll)
timer.start()
window.show()
app.exec()
