"""Many varied commands in one process: crashes, and the growth of resident memory after a warm-up.

python -m benchmarks.soak [COUNT]
"""

import contextlib
import random
import sys
import time
import traceback
from collections import Counter

import psutil

from assistant.api import Assistant
from testbed.apps import Program
from testbed.desktop import Desktop

WARM_UP = 200


def _round(chance):
    """One of each kind of command, with fresh words so that no cache can stay small by luck."""
    word = "".join(chance.choices("bcdfgklmnprstvz", k=7))
    groups = [
        ["click Preview"],
        ["click the last button"],
        [f'type "{word}" into Name'],
        [f'type "Grüße {word} 你好" into Name'],
        [f'type "{word}" into Key'],
        [f'click Notes, press ctrl+a and type "{word} {chance.random()}"'],
        [f"set Size to {chance.choice(['Small', 'Medium', 'Large'])}"],
        [f"set Copies to {chance.randrange(99)}"],
        [f"set Volume to {chance.randrange(99)}"],
        [f"{chance.choice(['tick', 'untick'])} Gift wrap"],
        [f'click "Crate {chance.randint(1, 4)}"'],
        ["hover over Preview"],
        ['read "Name"'],
        ["click View > Refresh"],
        ["go to the Archive tab", "go to the Order tab"],
        [f'click "{word}"'],
        [f"set Size to {word}", "press escape"],
        ["click the text field", "no"],
        ["show numbers", "hide numbers"],
        ["yes"],
    ]
    if chance.random() < 0.2:
        groups.append([f"I would like to see how {word} looks beforehand", "no"])
    chance.shuffle(groups)
    return [command for group in groups for command in group]


def commands(count):
    """The first ones start the language model, so that its memory belongs to the warm-up."""
    chance, listed = random.Random(1), ["I would like to see how it looks beforehand", "no"]
    while len(listed) < count:
        listed += _round(chance)
    return listed[:count]


def resident():
    """Megabytes, for this process and each of Deskhand's helpers."""
    sizes = [psutil.Process().memory_info().rss]
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error):
            if "assistant." in " ".join(child.cmdline()):
                sizes.append(child.memory_info().rss)
    return [size / 1e6 for size in sizes]


def main(count):
    if count <= WARM_UP:
        raise SystemExit(f"Give a count above the warm-up's {WARM_UP}.")
    endings, start = Counter(), time.monotonic()
    with Desktop() as desktop, desktop.entered(), Assistant() as assistant:
        Program(desktop, "qt_form")
        for n, command in enumerate(commands(count), 1):
            try:
                result = assistant.do(command)
                endings["crashes" if "crashed" in result.message else result.status] += 1
            except Exception:
                endings["crashes"] += 1
                print(f"Crashed on: {command}\n{traceback.format_exc()}")
            if n % WARM_UP == 0 or n == count:
                now = resident()
                print(f"{n:5} {sum(now):6.0f} MB ({' + '.join(f'{size:.0f}' for size in now)})", flush=True)
            if n == WARM_UP:
                warm = now
    crashes = endings.pop("crashes", 0)
    print(f"{count} commands in {time.monotonic() - start:.0f} s: {crashes} crashes; {dict(endings)}")
    print(f"Growth after warm-up: {sum(now) / sum(warm) - 1:+.1%} in all, {now[0] / warm[0] - 1:+.1%} without workers")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
