"""A window with no accessibility tree, which prints a line for each input that reaches it.

tk_window.py MESSAGE BUTTON...   the last button is the default one
Each line of standard input, "show" or "hide", makes it take the focus or leave the screen.
"""

import sys
import time
import tkinter as tk
from tkinter import font

message, *labels = sys.argv[1:]
root = tk.Tk()
root.title("Notice")
root.withdraw()
font.nametofont("TkDefaultFont").configure(family="DejaVu Sans", size=11)


def tell(*words):
    print(time.time(), *words, flush=True)


def obey(*_):
    order = sys.stdin.readline().strip()
    if order == "show":
        root.deiconify()
        root.wait_visibility()
        root.focus_force()
    elif order:
        root.withdraw()
    else:
        root.destroy()


tk.Label(root, text=message).pack(padx=60, pady=40)
for label in labels:
    tk.Button(root, text=label, command=lambda label=label: tell("chose", label)).pack(side="left", padx=30, pady=30)
root.bind("<Return>", lambda _: tell("chose", labels[-1]))
root.bind("<Key>", lambda event: tell("key", event.keysym))
root.bind("<Button>", lambda _: tell("down"))
root.bind("<ButtonRelease>", lambda _: tell("up"))
root.tk.createfilehandler(sys.stdin, tk.READABLE, obey)
root.mainloop()
