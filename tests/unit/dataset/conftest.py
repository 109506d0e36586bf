import pytest

from rhizoflow.config.loading import resolve_config
from rhizoflow.dataset.build import group_and_split
from rhizoflow.dataset.collect import collect
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.store.shelves import Store


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Lists of records become FASTA files, and text with a line break becomes a text file."""
    monkeypatch.chdir(tmp_path)

    def build(split=True, **settings):
        for key, value in settings.items():
            if isinstance(value, list) and isinstance(value[0], tuple):
                write_fasta(tmp_path / key, value)
            elif isinstance(value, str) and "\n" in value:
                (tmp_path / key).write_text(value)
            else:
                continue
            settings[key] = key
        build.config = resolve_config({"dataset": settings, "protocol": {"resamples": 2}})
        dataset = collect(build.config, Downloads(tmp_path / "downloads"))
        if split:
            group_and_split(dataset, build.config, Store(tmp_path / "store"))
        return dataset

    return build
