from types import SimpleNamespace

from rhizoflow.dataset.groups import stored_groups
from rhizoflow.io import programs
from rhizoflow.io.sequences import sequence_key
from rhizoflow.io.store.shelves import Store
from tests.support import example

PROTEINS = [
    SimpleNamespace(key=sequence_key(sequence), sequence=sequence)
    for _, sequence in example("positives", 4, 60)
]


def test_groups_name_the_program_that_made_them_and_are_made_again_after_damage(
    tmp_path, monkeypatch
):
    first = stored_groups("cd-hit", PROTEINS, 0.9, Store(tmp_path), 1)
    assert first.program_version == programs.version("cd-hit")
    monkeypatch.setattr(programs, "version", lambda _: "upgraded")
    assert stored_groups("cd-hit", PROTEINS, 0.9, Store(tmp_path), 1) == first
    (pack,) = tmp_path.glob("*/*.safetensors")
    pack.write_bytes(pack.read_bytes()[:-16] + bytes(16))
    assert stored_groups("cd-hit", PROTEINS, 0.9, Store(tmp_path), 1) == (first.by_key, "upgraded")
