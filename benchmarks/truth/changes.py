"""A seeded series of boards for the applications to show, each one change from the last."""

import copy
import itertools

COLUMN_WIDTH, ROW_HEIGHT = 160, 60
_PLACES = [[30 + column * COLUMN_WIDTH, 30 + row * ROW_HEIGHT, 140, 36] for column in range(4) for row in range(4)]
LABELS = {
    "button": [
        *["Save", "Cancel", "Help", "Print", "Export", "Import", "Zoom In", "Zoom Out"],
        *["Subscribe", "Unsubscribe", "Add Row", "Duplicate", "Preview", "Upload"],
    ],
    "checkbox": ["Word wrap", "Autoplay", "Remember me", "Line numbers", "Mute", "Grid lines"],
}
DIALOGS = {
    "Confirm order": ["Yes", "No"],
    "Connection lost": ["Retry", "Ignore", "Abort"],
    "Update ready": ["Install", "Postpone"],
}


class Changes:
    def __init__(self, random):
        self._random = random
        self._keys = (f"control{n}" for n in itertools.count())
        self._controls = {}
        self._dialog = None

    def boards(self):
        for role in ["button"] * 7 + ["checkbox"] * 3:
            self._add(role)
        changes = [self._add, self._remove, self._move, self._swap, self._tick, self._enable, self._rename, self._open]
        for step in itertools.count():
            yield {"step": step, "controls": copy.deepcopy(self._controls), "dialog": self._dialog}
            if self._dialog:
                self._dialog = None
                continue
            count = len(self._controls)
            self._random.choices(changes, [2 * (count < 12), 2 * (count > 8), 3, 3, 2, 3, 1, 1.5])[0]()

    def _any(self, role=None):
        return self._random.choice([c for c in self._controls.values() if role in (None, c["role"])])

    def _unused(self, field, values):
        return self._random.choice([v for v in values if all(c[field] != v for c in self._controls.values())])

    def _count(self, role):
        return sum(control["role"] == role for control in self._controls.values())

    def _add(self, role=None):
        role = role or ("checkbox" if self._count("checkbox") < 3 else "button")
        self._controls[next(self._keys)] = {
            "role": role,
            "label": self._unused("label", LABELS[role]),
            "box": self._unused("box", _PLACES),
            "enabled": self._random.random() < 0.7,
            "checked": role == "checkbox" and self._random.random() < 0.5,
        }

    def _remove(self):
        spare = [key for key, control in self._controls.items() if self._count(control["role"]) > 1]
        del self._controls[self._random.choice(spare)]

    def _move(self):
        self._any()["box"] = self._unused("box", _PLACES)

    def _swap(self):
        one, other = self._random.sample(list(self._controls.values()), 2)
        one["box"], other["box"] = other["box"], one["box"]

    def _tick(self):
        self._any("checkbox")["checked"] ^= True

    def _enable(self):
        self._any()["enabled"] ^= True

    def _rename(self):
        control = self._any()
        control["label"] = self._unused("label", LABELS[control["role"]])

    def _open(self):
        title = self._random.choice(list(DIALOGS))
        self._dialog = {"title": title, "buttons": DIALOGS[title]}
