"""Runs every direct task through a cold `deskhand do`, each on a fresh desktop.

python -m benchmarks.direct [WORDS...]   only the tasks whose application or request holds one of the words
"""

import sys

from testbed import apps
from testbed.desktop import Desktop
from testbed.tasks import TASKS, prepared


def attempt(task):
    with Desktop() as desktop, apps.Site() as site:
        scene, request = prepared(desktop, site, task)
        if scene.passes(task, seconds=0.3):
            raise SystemExit(f"Passes with nothing done: {task.request}")
        (result,), _ = desktop.deskhand("do", request)
        return result["status"] == "done" and scene.passes(task, seconds=5), result


def main(words):
    tasks = [task for task in TASKS if not words or any(word in f"{task.app} {task.request}" for word in words)]
    passed = asked = 0
    for task in tasks:
        success, result = attempt(task)
        passed += success
        asked += result["status"] == "needs_answer"
        print(f"{'pass' if success else 'FAIL'} {result['seconds']:5.1f} s  {task.app}: {task.request}", flush=True)
        if not success:
            print(f"             {result['status']}: {result['message']}")
    print(f"{passed} of {len(tasks)} passed; {asked} asked a question")


if __name__ == "__main__":
    main(sys.argv[1:])
