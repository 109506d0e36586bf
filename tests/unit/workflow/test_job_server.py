import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rhizoflow.workflow import job_server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux runs the server")
TELLS = "import os, sys; print('wave' in sys.modules, os.getcwd(), os.environ['WORD']); sys.exit(3)"


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def server():
    folder = job_server.start([], ["wave"])
    wait_for(Path(folder, "ready"))
    return folder


@pytest.fixture
def start_job(tmp_path, monkeypatch):
    def start(folder, script, name="job.fill.py"):
        (tmp_path / name).write_text(script)
        monkeypatch.setenv(job_server.FOLDER_VARIABLE, folder)
        command = ["bash", "-c", f"{job_server.shell_prefix([], [])} {sys.executable} {name}"]
        environment = os.environ | {"WORD": "own", "OMP_NUM_THREADS": "1"}
        return subprocess.Popen(
            command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
        )

    return start


@pytest.mark.parametrize("has_server", [True, False])
def test_a_job_has_its_own_folder_variables_output_and_status(
    server, start_job, tmp_path, has_server
):
    job = start_job(server if has_server else str(tmp_path), TELLS)
    assert job.communicate()[0].split() == [str(has_server), str(tmp_path), "own"]
    assert job.returncode == 3


def test_a_job_is_told_to_end_when_its_command_is_killed(server, start_job, tmp_path):
    script = (
        "import os, signal, time\n"
        "signal.signal(signal.SIGTERM, lambda *_: os.rename('running', 'told'))\n"
        "open('running', 'w').close(); time.sleep(5)"
    )
    job = start_job(server, script)
    wait_for(tmp_path / "running")
    job.kill()
    wait_for(tmp_path / "told")
    job.wait()


@pytest.mark.parametrize(("ending", "fill_is_served"), [("pass", True), ("raise OSError", False)])
def test_only_a_fill_waits_for_the_heavy_modules(
    start_job, tmp_path, monkeypatch, ending, fill_is_served
):
    go = tmp_path / "go"
    slow = f"import os, time\nwhile not os.path.exists('{go}'): time.sleep(0.02)\n{ending}"
    (tmp_path / "slow.py").write_text(slow)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    folder = job_server.start(["wave"], ["slow"])
    wait_for(Path(folder, "heavy"))
    fill, plan = start_job(folder, TELLS), start_job(folder, TELLS, "job.plan.py")
    assert plan.communicate()[0].startswith("True")
    assert fill.poll() is None
    go.touch()
    assert fill.communicate()[0].startswith(str(fill_is_served))
