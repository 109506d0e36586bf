from types import SimpleNamespace

from rhizoflow.io.files.atomic import write_json
from rhizoflow.workflow import estimates
from rhizoflow.workflow.costs import Cost
from rhizoflow.workflow.estimates import MANY_THREADS, shard_memory, shard_threads
from rhizoflow.workflow.shards import Shard


def test_a_job_asks_for_what_its_shard_needs_now(tmp_path):
    path = tmp_path / "pssm-1.json"
    job = SimpleNamespace(shard=str(path))
    path.write_text('{"kind": "pssm", "mem_mb": 1}')  # as release 0.1.0 left it
    assert shard_threads(None, job) == 1
    write_json(path, Shard(kind="pssm", cost=Cost(core_seconds=600, memory_mb=20_000)))
    assert shard_threads(None, job) == MANY_THREADS
    assert 20_000 < shard_memory(None, job, attempt=1) < shard_memory(None, job, attempt=2)


def test_grouping_the_plants_of_swiss_prot_asks_for_hours_and_not_a_working_day(tmp_path):
    records = tmp_path / "records.json"
    records.write_bytes(bytes(24_000_000))
    assert 60 < estimates.minutes(estimates.of_grouping_records("cd-hit", records)) < 200
