"""A window of ordinary size and wordiness with no tree. Its words come from the seed."""

import random
import sys
import tkinter as tk
from tkinter import font

chance = random.Random(sys.argv[2])


def word():
    return "".join(chance.choice("bdfklmnprstv") + chance.choice("aeiou") for _ in range(chance.randint(2, 5))).title()


root = tk.Tk()
root.title("tk_table")
for name in ("TkDefaultFont", "TkMenuFont"):
    font.nametofont(name).configure(family="DejaVu Sans", size=10)
for n in range(90):
    tk.Label(root, text=word()).grid(row=n // 6, column=n % 6, sticky="w", padx=40, pady=10)
bar = tk.Menu(root)
bar.add_cascade(label="Actions", menu=(actions := tk.Menu(bar, tearoff=False)))
for _ in range(6):
    actions.add_command(label=word())
root.configure(menu=bar)
root.mainloop()
