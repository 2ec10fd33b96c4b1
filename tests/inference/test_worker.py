import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from assistant.core.errors import DeskhandError, Stopped
from assistant.core.waiting import Halt
from assistant.inference.worker import Worker
from testbed.desktop import wait_for

SERVICE = """
import ctypes, os, threading, time
from assistant.core.errors import DeskhandError
from assistant.inference.serving import abandoned

class Service:
    def __init__(self, greeting): self.greeting = greeting
    def greet(self, name):
        os.write(1, b"noise")
        return f"{self.greeting} {name}"
    def refuse(self): raise DeskhandError("Plug it in.")
    def fail(self): raise ValueError("bad tensor")
    def crash(self): ctypes.string_at(0)
    def hang(self, mark):
        mark.touch()
        threading.Event().wait()
    def toil(self, mark):
        mark.touch()
        while not abandoned(): time.sleep(0.005)
"""


@pytest.fixture
def worker(tmp_path, monkeypatch):
    (tmp_path / "faulty.py").write_text(SERVICE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    worker = Worker("The model", "faulty:Service", "hello")
    yield worker
    worker.close()


def seconds_to_stop(worker, method, mark):
    halt, thrown = Halt(), []

    def throw():
        wait_for(mark.exists)
        thrown.append(time.monotonic())
        halt.throw()

    threading.Thread(target=throw).start()
    with pytest.raises(Stopped):
        worker.call(method, mark, halt=halt)
    return time.monotonic() - thrown[0]


def test_starts_on_first_use_and_keeps_our_output_clean(worker, capfd):
    assert worker.pid is None
    assert worker.call("greet", "you", halt=Halt()) == "hello you"
    assert capfd.readouterr() == ("", "")


def test_a_stopped_call_leaves_the_model_loaded(worker, tmp_path):
    assert seconds_to_stop(worker, "toil", tmp_path / "began") < 0.1
    pid = worker.pid
    assert worker.call("greet", "again", halt=Halt()) == "hello again"
    assert worker.pid == pid


def test_a_stopped_call_that_hangs_is_replaced(worker, tmp_path):
    assert seconds_to_stop(worker, "hang", tmp_path / "began") < 0.1
    pid = worker.pid
    assert worker.call("greet", "again", halt=Halt()) == "hello again"
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize(
    ("method", "message"),
    [("crash", r"The model crashed \(segmentation fault"), ("fail", "bad tensor"), ("refuse", r"^Plug it in\.$")],
)
def test_a_fault_is_a_message_and_the_next_call_works(worker, method, message):
    with pytest.raises(DeskhandError, match=message):
        worker.call(method, halt=Halt())
    assert worker.call("greet", "again", halt=Halt()) == "hello again"


def test_outlives_ctrl_c_but_not_its_parent(worker):
    script = """
import signal
from assistant.core.waiting import Halt
from assistant.inference.worker import Worker
signal.signal(signal.SIGINT, lambda *_: None)
worker = Worker("The model", "faulty:Service", "hello")
while True:
    worker.call("greet", "you", halt=Halt())
    print(worker.pid, flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, start_new_session=True, **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        os.killpg(parent.pid, signal.SIGINT)
        print(file=parent.stdin, flush=True)
        assert int(parent.stdout.readline()) == child.pid
        parent.kill()
    wait_for(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE, 5)
