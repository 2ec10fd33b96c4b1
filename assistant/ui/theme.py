"""Light and dark colours. The desktop's choice decides between them."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from assistant.core.paths import bundled


@dataclass(frozen=True, slots=True)
class Theme:
    paper: str
    well: str
    edge: str
    rule: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    danger: str


LIGHT = Theme(
    paper="#ffffff",
    well="#eef2f9",
    edge="#1b2340",
    rule="#c5cddd",
    text="#1b2340",
    quiet="#59637d",
    accent="#245fd6",
    on_accent="#ffffff",
    danger="#c62a3e",
)
DARK = Theme(
    paper="#222840",
    well="#303856",
    edge="#0c1020",
    rule="#566087",
    text="#f0f3fb",
    quiet="#aab3cf",
    accent="#8db4ff",
    on_accent="#10162b",
    danger="#c62a3e",
)


def follow_desktop(app: QApplication) -> None:
    began_dark = app.palette().window().color().lightnessF() < 0.5

    def choose(scheme: Qt.ColorScheme) -> None:
        dark = began_dark if scheme == Qt.ColorScheme.Unknown else scheme == Qt.ColorScheme.Dark
        apply(app, DARK if dark else LIGHT)

    app.setStyle("Fusion")
    choose(app.styleHints().colorScheme())
    app.styleHints().colorSchemeChanged.connect(choose)


def apply(app: QApplication, theme: Theme) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.well), QColor(theme.paper))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText), theme.text),
        ((role.Base, role.AlternateBase), theme.well),
        ((role.PlaceholderText,), theme.quiet),
        ((role.Shadow,), theme.edge),
        ((role.Mid,), theme.rule),
        ((role.Highlight, role.Accent), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    app.setPalette(palette)
    app.setStyleSheet(Template(bundled("assets/style.qss").read_text(encoding="utf-8")).substitute(asdict(theme)))
