"""A window that fills the screen, with two buttons. It logs each click, and where the buttons are."""

import json
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication, QPushButton, QWidget


def log(line):
    with Path("bells.log").open("a") as file:
        print(line, file=file)


class Bells(QWidget):
    def __init__(self):
        super().__init__(windowTitle="Bells")
        self.setStyleSheet("QWidget { background: #e8e8e8; color: black }")
        self.buttons = {name: QPushButton(name, self) for name in ("Harbour", "Lantern")}
        for name, button in self.buttons.items():
            button.clicked.connect(lambda _=False, name=name: log(name))

    def event(self, event):
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self.buttons["Harbour"].setGeometry(300, 210, 120, 36)
            # Where the character first stands.
            self.buttons["Lantern"].setGeometry(self.width() - 150, self.height() - 110, 120, 36)
            boxes = {n: (*b.mapToGlobal(QPoint()).toTuple(), b.width(), b.height()) for n, b in self.buttons.items()}
            Path("bells.json").write_text(json.dumps(boxes))
        elif event.type() == QEvent.Type.MouseButtonPress:
            log("background")
        return super().event(event)


app = QApplication(["bells"])
window = Bells()
window.showMaximized()
app.exec()
