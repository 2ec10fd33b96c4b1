"""The direct tasks, but for most of those in the slow applications, which the benchmark runs."""

import pytest

from testbed.tasks import TASKS, prepared

SLOW = ("Writer", "Calc", "Firefox")
SAMPLED = ("Insert Table", "cell B2", "Sailing date", "Help desk")


@pytest.mark.parametrize(
    "task",
    [task for task in TASKS if task.app not in SLOW or any(words in task.request for words in SAMPLED)],
    ids=lambda task: f"{task.app}: {task.request}",
)
def test_a_direct_task_changes_the_application(desktop, site, assistant, task):
    scene, request = prepared(desktop, site, task)
    assert not scene.passes(task, seconds=0)
    result = assistant.do(request)
    assert result.status == "done", result.message
    assert scene.passes(task, seconds=10)
