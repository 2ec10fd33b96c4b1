"""A form with one of each Qt control."""

from PySide6 import QtWidgets as w
from PySide6.QtCore import QDate
from state_file import record

app = w.QApplication([])
window = w.QMainWindow(windowTitle="qt_form")
tabs = w.QTabWidget()
window.setCentralWidget(tabs)
form = w.QFormLayout(page := w.QWidget())
tabs.addTab(page, "Order")
tabs.addTab(w.QLabel("Nothing has been sent yet."), "Archive")
tabs.currentChanged.connect(lambda n: record(tab=n))


def add(label, widget, signal, read=lambda value: value):
    form.addRow(label, widget)
    key = (label or widget.text()).rstrip(":").lower()
    getattr(widget, signal).connect(lambda value=None: record(**{key: read(value)}))
    return widget


add("Name:", w.QLineEdit("old"), "textChanged")
add("Key:", w.QLineEdit(echoMode=w.QLineEdit.EchoMode.Password), "textChanged")
notes = add("Notes:", w.QPlainTextEdit(maximumHeight=70), "textChanged", lambda _: notes.toPlainText())
add("Size:", w.QComboBox(), "currentTextChanged").addItems(["Small", "Medium", "Large"])
add("Copies:", w.QSpinBox(), "valueChanged")
add("Volume:", w.QSlider(w.QSlider().orientation().Horizontal), "valueChanged")
due = add("Due:", w.QDateEdit(QDate(2026, 1, 1)), "dateChanged", lambda date: date.toString("yyyy-MM-dd"))
due.setDisplayFormat("dd/MM/yyyy")
add("", w.QCheckBox("Gift wrap"), "toggled")
add("Crate:", w.QListWidget(maximumHeight=110), "currentTextChanged").addItems([f"Crate {n}" for n in range(1, 301)])
add("", w.QPushButton("Preview"), "clicked", lambda _: True)
view = window.menuBar().addMenu("&View")
view.addMenu("&Zoom").addAction("Double size").triggered.connect(lambda: record(zoom=2))
view.addAction("Refresh").triggered.connect(lambda: record(refreshed=True))
window.show()
app.exec()
