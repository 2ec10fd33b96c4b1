import hashlib
import json
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import tomli_w
from typer.testing import CliRunner

from assistant.cli.models import app, progress_bar
from assistant.core.errors import DeskhandError, Stopped
from assistant.core.waiting import Halt
from assistant.inference.store import ModelStore

WEIGHTS = random.Random(0).randbytes(400_000)
HALF = len(WEIGHTS) // 2


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        asked = int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.requests.append((self.path, asked))
        fault = hub.faults.pop(0) if hub.faults else None
        if fault == "refuse":
            return self.send_error(403)
        start = 0 if fault == "ignore range" else asked
        body = (WEIGHTS[::-1] if fault == "corrupt" else WEIGHTS)[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:HALF] if fault in ("drop", "stall") else body)
        if fault == "stall":
            hub.over.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.requests, hub.faults, hub.over = [], [], threading.Event()
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        yield hub
        hub.over.set()
        hub.shutdown()


@pytest.fixture
def make_store(tmp_path, hub):
    def make(on_progress=None, halt=None, size=None):
        file = {"path": "onnx/w.bin", "size": size or len(WEIGHTS), "sha256": hashlib.sha256(WEIGHTS).hexdigest()}
        entry = {"purpose": "meaning", "licence": "MIT", "repo": "a/b", "revision": "c0ffee", "files": [file]}
        (tmp_path / "catalogue.toml").write_text(tomli_w.dumps({"tiny": entry}))
        return ModelStore(on_progress, halt or Halt(), tmp_path / "models", tmp_path / "catalogue.toml")

    return make


def weights(store):
    return (store.ensure("tiny") / "onnx/w.bin").read_bytes()


def stop_halfway(make_store, hub):
    hub.faults.append("stall")
    halt = Halt()
    store = make_store(lambda _, share: share >= 0.5 and halt.throw(), halt)
    with pytest.raises(Stopped):
        store.ensure("tiny")
    assert not (store.folder / "tiny").exists()


def test_downloads_the_pinned_revision_once(make_store, hub):
    reports = []
    store = make_store(lambda *report: reports.append(report))
    assert weights(store) == weights(store) == WEIGHTS
    assert hub.requests == [("/a/b/resolve/c0ffee/onnx/w.bin", 0)]
    assert reports[-1] == ("Installed tiny", 1.0)


@pytest.mark.parametrize("faults", [[], ["ignore range"]])
def test_a_stopped_download_resumes_in_the_next_run(make_store, hub, faults):
    stop_halfway(make_store, hub)
    hub.faults += faults
    assert weights(make_store()) == WEIGHTS
    assert [start for _, start in hub.requests] == [0, HALF]


def test_carries_on_after_a_dropped_connection(make_store, hub):
    hub.faults.append("drop")
    assert weights(make_store()) == WEIGHTS
    assert [start for _, start in hub.requests] == [0, HALF]


def test_starts_afresh_when_the_part_on_disk_is_bad(make_store, hub, tmp_path):
    stop_halfway(make_store, hub)
    (tmp_path / "models/.partial/tiny/onnx/w.bin").write_bytes(bytes(HALF))
    assert weights(make_store()) == WEIGHTS


@pytest.mark.parametrize(("fault", "message"), [("corrupt", "does not match its hash"), ("refuse", "answered 403")])
def test_a_bad_answer_installs_nothing(make_store, hub, fault, message):
    hub.faults.append(fault)
    store = make_store()
    with pytest.raises(DeskhandError, match=message):
        store.ensure("tiny")
    assert store.state("tiny") == "absent"


def test_no_network_says_what_to_do(make_store, hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(DeskhandError, match='connect, then run "deskhand models fetch tiny"'):
        make_store().ensure("tiny")


def test_a_model_too_large_for_the_disk_is_refused_before_the_download(make_store, hub):
    with pytest.raises(DeskhandError, match="disk is too full"):
        make_store(size=2**60).ensure("tiny")
    assert hub.requests == []


def test_a_disk_that_fills_during_the_download_says_so(make_store, tmp_path):
    part = tmp_path / "models/.partial/tiny/onnx/w.bin"
    part.parent.mkdir(parents=True)
    part.symlink_to("/dev/full")
    with pytest.raises(DeskhandError, match="disk is too full"):
        make_store().ensure("tiny")


def test_two_processes_share_one_download(make_store, hub):
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(weights, [make_store(), make_store()])) == [WEIGHTS, WEIGHTS]
    assert len(hub.requests) == 1


def test_damage_is_found_repaired_and_removable(make_store):
    store = make_store()
    path = store.ensure("tiny") / "onnx/w.bin"
    path.write_bytes(WEIGHTS[::-1])
    assert store.verify("tiny") == "damaged"
    path.write_bytes(WEIGHTS[:HALF])
    with pytest.raises(DeskhandError, match=r'damaged\. Run "deskhand models fetch tiny"'):
        store.ensure("tiny")
    store.fetch("tiny")
    assert weights(store) == WEIGHTS
    assert [store.remove("tiny"), store.remove("tiny"), store.state("tiny")] == [True, False, "absent"]


def test_an_installed_model_needs_no_heavy_import():
    ModelStore(None, Halt()).ensure("minilm")
    script = """
import sys
import assistant.planning.planner, assistant.inference.ocr, assistant.inference.vision, assistant.cli.models
from assistant.core.waiting import Halt
assistant.inference.store.ModelStore(None, Halt()).ensure("minilm")
print(*{"huggingface_hub", "llama_cpp", "onnxruntime", "cv2", "gguf"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"


def test_the_command_lists_verifies_and_refuses_unknown_names(monkeypatch, tmp_path):
    monkeypatch.setenv("DESKHAND_MODELS", str(tmp_path))
    (tmp_path / "minilm").mkdir()
    run = CliRunner().invoke
    states = {model["name"]: model["state"] for model in json.loads(run(app, ["--json"]).stdout)["models"]}
    assert (states["minilm"], states["smollm2-360m"]) == ("damaged", "absent")
    assert "models fetch minilm" in str(run(app, ["verify"]).exception)
    assert run(app, ["remove", "minilm"]).stdout == "Removed minilm.\n"
    assert run(app, ["verify"]).exit_code == 0
    assert 'no model ".."' in str(run(app, ["remove", ".."]).exception)


def test_the_bar_shows_on_standard_error_and_only_for_a_download(make_store, capsys):
    for expected in (True, False):
        with progress_bar() as on_progress:
            make_store(on_progress).ensure("tiny")
        out, err = capsys.readouterr()
        assert (out, "Installed tiny" in err) == ("", expected)
