"""Model-labelled descriptions on live applications: how often `find` is right, and whether it knows.

Right means sure with the best candidate's point in the labelled box, or not sure when there is no right answer.
Tune only on the tuning set; the held-out set shows other applications.

Needs the `benchmark` extra, the test desktop with x11-utils, and these Debian packages:
  tuning     chromium galculator libreoffice-gtk3 libreoffice-writer python3-tk thunar
  held-out   chromium featherpad geany git-gui gnome-calculator gtk-3-examples pcmanfm
The boxes were labelled on Debian 12, as root, to whom the file managers show a warning. Other versions, fonts or
users move the controls: `scenes.picture` shows what the boxes refer to.
"""

import argparse

from benchmarks.descriptions.cases import SETS
from benchmarks.descriptions.plot import plot
from benchmarks.descriptions.report import print_failures, print_figures
from benchmarks.descriptions.trials import run
from testbed.desktop import ROOT


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", choices=SETS)
    parser.add_argument("--scene", action="append", default=[], help="only this scene; may be repeated")
    parser.add_argument("--failures", action="store_true", help="list each miss with its top candidates")
    parser.add_argument("--plot", action="store_true", help="write docs/images/confidence.png")
    options = parser.parse_args()
    trials = run(options.set, options.scene)
    if not trials:
        parser.error(f"the {options.set} set has no such scene")
    if options.failures:
        print_failures(trials)
    print_figures(trials)
    if options.plot:
        plot(
            trials, f"{len(trials)} model-labelled descriptions, {options.set} set", ROOT / "docs/images/confidence.png"
        )


if __name__ == "__main__":
    main()
