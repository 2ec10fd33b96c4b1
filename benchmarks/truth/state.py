"""What an application reports of itself, and the spatial facts that follow from it."""

from typing import NamedTuple

from assistant.core.geometry import Box
from benchmarks.truth.changes import COLUMN_WIDTH, ROW_HEIGHT

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}


class Control(NamedTuple):
    role: str
    label: str
    box: Box
    enabled: bool
    checked: bool

    def qualities(self):
        """Each state that it could be in, and whether it is."""
        found = {"enabled": self.enabled, "disabled": not self.enabled}
        return found | ({"checked": self.checked, "unchecked": not self.checked} if self.role == "checkbox" else {})

    def lies(self, direction, anchor):
        """None on a diagonal, where people would disagree."""
        ahead, aside = self._offset(direction, anchor)
        return False if ahead <= 0 else True if aside == 0 else None

    def adjoins(self, direction, anchor):
        ahead, aside = self._offset(direction, anchor)
        return aside == 0 and 0 < ahead <= (COLUMN_WIDTH if DIRECTIONS[direction][0] else ROW_HEIGHT)

    def beside(self, anchor):
        """None where it is near but not side by side."""
        if self.adjoins("left", anchor) or self.adjoins("right", anchor):
            return True
        return False if self.box.gap(anchor.box) > COLUMN_WIDTH else None

    def _offset(self, direction, anchor):
        across, down = DIRECTIONS[direction]
        x, y = self.box.x - anchor.box.x, self.box.y - anchor.box.y
        return x * across + y * down, x * down + y * across


class State(NamedTuple):
    controls: dict[str, Control]
    """Those within reach: with a dialog open, the dialog's."""
    dialog: str | None

    @classmethod
    def reported(cls, report):
        dialog = report["dialog"]
        described = {button["label"]: button for button in dialog["buttons"]} if dialog else report["controls"]
        controls = {key: Control(**fields | {"box": Box(*fields["box"])}) for key, fields in described.items()}
        return cls(controls, dialog and dialog["title"])
