import os
import shutil
import subprocess

import pytest

from testbed.apps import Program
from tests.safety.driving import FOR_THE_MODEL, Terminal, eventually


@pytest.fixture
def loopback_only(tmp_path):
    """The start of a command line that runs in a network namespace of its own, and the file of its system calls."""
    if missing := [tool for tool in ("unshare", "ip", "strace") if not shutil.which(tool)]:
        pytest.skip(f"needs {', '.join(missing)}")
    user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    trace = tmp_path / "trace"
    command = ["unshare", "--net", *user, "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    command += ["strace", "-f", "--seccomp-bpf", "-o", trace, "-e", "trace=connect,sendto,sendmsg,sendmmsg"]
    trial = subprocess.run([*command, "true"], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"this machine forbids a traced network namespace: {trial.stderr.strip()}")
    return command, trace


def test_the_main_job_tries_no_internet_address(desktop, loopback_only):
    command, trace = loopback_only
    terminal = Terminal(desktop, inside=command)
    garden = Program(desktop, "tk_form")
    terminal.done("click Harvest")
    assert eventually(lambda: garden.state.get("clicked") == "Harvest")
    form = Program(desktop, "qt_form")
    terminal.done("type Ada into Name")
    assert eventually(lambda: form.state.get("name") == "Ada")
    assert terminal.do(FOR_THE_MODEL)["status"] == "needs_answer"
    assert terminal.worker("model.gguf") and terminal.worker("onnxruntime")
    terminal.end()
    calls = trace.read_text().splitlines()
    assert any("AF_UNIX" in call for call in calls)
    assert [call for call in calls if "AF_INET" in call] == []
