"""The baseline and the peers. Each runs in a process of its own, takes a label a line, and prints when it began and
when it had found the label."""

import sys
import time


def baseline():
    import mss
    import pyautogui
    import pytesseract
    from PIL import Image

    camera = mss.MSS()

    def click(label):
        shot = camera.grab(camera.monitors[0])
        image = Image.frombytes("RGB", shot.size, shot.bgra, "raw", "BGRX")
        words = pytesseract.image_to_data(image, output_type=pytesseract.Output.DICT)
        if label in words["text"]:
            x, y, w, h = (words[key][words["text"].index(label)] for key in ("left", "top", "width", "height"))
            pyautogui.click(x + w // 2, y + h // 2)

    return click


def pruned_pyatspi():
    import pyatspi

    application = next(app for app in pyatspi.Registry.getDesktop(0) if "gtk_buttons" in app.name)

    def walk(node, label):
        for child in node:
            if child.getState().contains(pyatspi.STATE_SHOWING):
                if child.name == label:
                    yield child.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
                if child.getRole() != pyatspi.ROLE_MENU:
                    yield from walk(child, label)

    # The whole window is walked, as it must be to know that the label is there only once.
    return lambda label: list(walk(application, label))[0]  # noqa: RUF015


def xa11y_locator():
    import xa11y

    application = next(app for app in xa11y.App.list() if "gtk_buttons" in app.name)
    return lambda label: application.locator(f"button[name='{label}']").element().bounds


if __name__ == "__main__":
    act = globals()[sys.argv[1]]()
    print("ready", flush=True)
    for line in sys.stdin:
        began = time.monotonic()
        act(line.strip())
        print("times", began, time.monotonic(), flush=True)
