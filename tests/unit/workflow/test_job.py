import signal
import subprocess
import sys

from rhizoflow.io.store.shelves import Recipe, Store

TERMINATED = """
import signal, types, numpy
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.workflow.job import job

rule = types.SimpleNamespace(log=["log"], params={}, input={}, output=[], config={"dataset": {}})
rule.rule, rule.wildcards = "fill", {}
with job(rule) as project, project.store.writer(Recipe("fits", {})) as writer:
    writer.add("key", {"values": numpy.ones(1)})
    signal.raise_signal(signal.SIGTERM)
"""


def test_a_job_that_gets_sigterm_saves_its_open_pack(tmp_path):
    ended = subprocess.run([sys.executable, "-c", TERMINATED], cwd=tmp_path)
    assert ended.returncode == -signal.SIGTERM
    assert "key" in Store(tmp_path / "store").shelf(Recipe("fits", {}))
