"""Past requests, to view and to clear."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QListWidget, QVBoxLayout


class HistoryDialog(QDialog):
    def __init__(self, history: list[str]) -> None:
        super().__init__()
        self.setWindowTitle("Deskhand history")
        self.resize(480, 360)
        self.requests = QListWidget()
        self.requests.setAccessibleName("Past requests")
        self.requests.setSpacing(2)
        self._caption = QLabel()
        self._caption.setProperty("tone", "quiet")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.clear_button = buttons.addButton("Clear history", QDialogButtonBox.ButtonRole.ResetRole)
        self.clear_button.setAutoDefault(False)
        column = QVBoxLayout(self)
        for part in (self._caption, self.requests, buttons):
            column.addWidget(part)
        self.fill(history)

    def fill(self, history: list[str]) -> None:
        self.requests.clear()
        self.requests.addItems(history[::-1])
        self._caption.setText("Newest first. Requests with a secret are never kept." if history else "No requests.")
        self.clear_button.setEnabled(bool(history))
