"""A form in a toolkit that has no accessibility tree."""

import tkinter as tk
from tkinter import font

from state_file import record

root = tk.Tk()
root.title("tk_form")
for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont"):
    font.nametofont(name).configure(family="DejaVu Sans", size=10)


def watched(name, variable):
    variable.trace_add("write", lambda *_: record(**{name: variable.get()}))
    return variable


for row, label in enumerate(["Plant", "Bed"]):
    tk.Label(root, text=f"{label}:").grid(row=row, column=0, sticky="w", padx=12, pady=8)
    tk.Entry(root, textvariable=watched(label.lower(), tk.StringVar(value="old" * row))).grid(
        row=row, column=1, padx=12
    )
tk.Checkbutton(root, text="Needs shade", variable=watched("shade", tk.BooleanVar())).grid(row=2, column=1, sticky="w")
for column, label in enumerate(["Water", "Harvest", "Prune"]):
    tk.Button(root, text=label, command=lambda label=label: record(clicked=label)).grid(
        row=3, column=column, padx=12, pady=14
    )
bar = tk.Menu(root)
season = tk.Menu(bar, tearoff=False)
for label in ("Spring", "Summer", "Autumn"):
    season.add_command(label=label, command=lambda label=label: record(season=label))
bar.add_cascade(label="Season", menu=season)
bar.add_cascade(label="Tools", menu=tk.Menu(bar))
root.configure(menu=bar)
root.mainloop()
