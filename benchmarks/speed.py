"""Times Deskhand side by side with the baseline and its peers. The screen changes before every trial.

python -m benchmarks.speed [click] [find] [menu] [large]
"""

import csv
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
import platformdirs

from assistant.api import Assistant
from assistant.core.screen import Depth
from assistant.core.waiting import Halt
from assistant.inference.ocr import TextReader
from testbed import apps
from testbed.desktop import Desktop, wait_for

TRIALS = 25
PEERS = platformdirs.user_cache_path("deskhand-benchmark-peers")
_REST = 0.35  # A change is painted, and hover effects fade, before a trial starts.


def install_peers():
    """Apart from the project, and without PyAutoGUI's GPL dependencies, which it does not need for a click."""
    if not PEERS.exists():
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", PEERS]
        subprocess.run([*pip, "pyautogui", "pytweening", "xa11y"], check=True)


def peer(desktop, name, python=sys.executable):
    (desktop.home / ".Xauthority").touch()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    env = {"PYTHONPATH": str(PEERS), "OMP_THREAD_LIMIT": "1"}
    process = desktop.start(python, Path(__file__).with_name("peers.py"), name, env=env, **pipes)
    next(line for line in process.stdout if line.startswith("ready"))

    def ask(label):
        print(label, file=process.stdin)
        return tuple(map(float, process.stdout.readline().split()[1:]))

    return ask


def timed(action):
    began = time.monotonic()
    action()
    return began, time.monotonic()


def side_by_side(title, desktop, contenders, to_click):
    """Prints each contender's first trial and the median of the rest."""
    program, chance = apps.Program(desktop, "gtk_buttons"), random.Random(2)
    contenders = contenders()
    seconds = {name: [] for name in contenders}
    for _ in range(TRIALS + 1):
        for name, act in contenders.items():
            before = program.state["labels"]
            program.process.send_signal(signal.SIGUSR1)
            label = chance.choice(wait_for(lambda before=before: program.state["labels"] != before and before))
            time.sleep(_REST)
            began, ended = act(label)
            if not to_click:
                seconds[name].append(ended - began)
            elif time.sleep(0.1) or program.state["clicked"] == label:
                seconds[name].append(program.state["at"] - began)
    print(title)
    for name, (first, *rest) in seconds.items():
        ratio = median(rest) / median(seconds["Deskhand"][1:])
        print(
            f"  {name:9} first {first * 1000:5.0f} ms  warm {median(rest) * 1000:6.1f} ms  {ratio:5.1f}x"
            f"  hits {len(rest) + 1}/{TRIALS + 1}"
        )


def click(desktop, assistant):
    def contenders():
        return {
            "Deskhand": lambda label: timed(lambda: assistant.do(f"click {label}")),
            "baseline": peer(desktop, "baseline"),
        }

    side_by_side('From "click X" to the application receiving the click', desktop, contenders, to_click=True)


def find(desktop, assistant):
    def finds(label):
        assert assistant.find(label).best.element.name == label

    def contenders():
        return {
            "Deskhand": lambda label: timed(lambda: finds(label)),
            "pyatspi": peer(desktop, "pruned_pyatspi", "/usr/bin/python3"),
            "xa11y": peer(desktop, "xa11y_locator"),
        }

    side_by_side("Find by label", desktop, contenders, to_click=False)


def menu(desktop, assistant):
    """Each trial has new words, so nothing is recognised from memory."""
    again, full = [], []
    reader = TextReader("rapidocr", "eng", Halt())
    for seed in range(6):
        apps.Program(desktop, "tk_table", seed)
        time.sleep(_REST)
        title = assistant.find("Actions").best.element
        desktop.run("xdotool", "mousemove", *title.point, "click", "1")
        time.sleep(_REST)
        began, ended = timed(lambda: assistant.look(depth=Depth.TEXT))
        screen = assistant.look(depth=Depth.TEXT)
        assert sum(e.role == "menu item" for e in screen.elements) == 6
        again.append(ended - began)
        began, ended = timed(lambda screen=screen: reader.read(np.ascontiguousarray(screen.frame.pixels)))
        full.append(ended - began)
        desktop.clear()
    reader.close()
    again, full = median(again[1:]), median(full[1:])
    print(
        f"No tree, after a menu opens: {again * 1000:.0f} ms; full OCR pass {full * 1000:.0f} ms; {full / again:.1f}x"
    )


def large(desktop, assistant):
    def measured(description, keys):
        """The first look, and then looks after scrolling."""
        times = []
        for key in [None, *keys * 4]:
            if key:
                desktop.run("xdotool", "key", key)
            time.sleep(1.5)
            began, ended = timed(lambda: assistant.find(description))
            assert assistant.find(description).sure
            times.append(ended - began)
        desktop.clear()
        return times[0], median(times[1:])

    def page(rows):
        row = "<div><a href='#{0}'>Part {0}</a> <span>in stock</span> <button>Order {0}</button></div>"
        body = "".join(row.format(n) for n in range(rows))
        html = f"<title>Parts</title><button style='position:fixed;right:9px'>Basket</button>{body}"
        with apps.Site(**{"parts.html": html}) as site:
            apps.chromium(desktop, site.url("parts.html"), "Parts", "--force-renderer-accessibility")
            time.sleep(3 + rows / 700)
            return measured("Basket", ["Next", "Prior"])

    def sheet(rows, columns):
        with (desktop.home / "sheet.csv").open("w") as file:
            csv.writer(file).writerows([r * columns + c for c in range(columns)] for r in range(rows))
        desktop.run("soffice", "--headless", "--convert-to", "ods", "sheet.csv", timeout=200)
        apps.office(desktop, "sheet.ods", title="sheet.ods")
        time.sleep(3)
        return measured("Bold", ["Next", "Prior"])

    for title, small, big in (
        ("Page of 700 and 70,000 nodes", page(100), page(10_000)),
        ("Sheet of 12 and 600,000 cells", sheet(4, 3), sheet(20_000, 30)),
    ):
        print(
            f"{title}: first look {small[0]:.2f} and {big[0]:.2f} s, {big[0] / small[0]:.1f}x; "
            f"after scrolling {small[1]:.2f} and {big[1]:.2f} s, {big[1] / small[1]:.1f}x"
        )


if __name__ == "__main__":
    install_peers()
    for name in sys.argv[1:] or ("click", "find", "menu", "large"):
        with Desktop() as fresh, fresh.entered(), Assistant() as deskhand:
            globals()[name](fresh, deskhand)
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
