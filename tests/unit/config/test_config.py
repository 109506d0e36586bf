import runpy

import pytest

from rhizoflow.config.file import read_config
from rhizoflow.config.loading import resolve_config
from rhizoflow.config.training import ModelConfig
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import compared_experiments, main_experiment
from rhizoflow.locations import RESOURCES, WORKFLOW

MINIMAL = {"dataset": {"positives": "p.fasta", "negatives": "n.fasta"}}


def test_two_files_are_a_complete_config_with_the_papers_model():
    config = resolve_config(MINIMAL)
    model = config.model
    assert (model.layers, model.attention, model.hidden) == ([256, 64], 64, 1024)
    assert (model.neighbours, config.protocol.resamples) == (10, 50)


def test_a_resolved_config_resolves_to_itself():
    compared = {"label": "small", "model": {"hidden": 8}}
    dumped = resolve_config(MINIMAL | {"compare": [compared]}).model_dump()
    assert resolve_config(dumped).model_dump() == dumped
    assert dumped["compare"][0]["model"] == {"hidden": 8}


@pytest.mark.parametrize(("written", "hashed"), [(2, "2"), (2.0, "2.0"), ("1e-3", "0.001")])
def test_a_number_reaches_the_stores_keys_as_it_was_written(written, hashed):
    config = resolve_config({"model": {"regularisation": written}})
    assert repr(config.model_dump()["model"]["regularisation"]) == hashed


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (
            MINIMAL | {"protocol": {"resample": 5}},
            "protocol.resample. Did you mean protocol.resamples?",
        ),
        ({"datset": {}}, "Did you mean dataset?"),
        (MINIMAL | {"folds": 3}, "Did you mean protocol.folds?"),
        ({"dataset": {"positives": [{"flie": "x"}]}}, "Did you mean dataset.positives.0.file?"),
        ({"dataset": {"species": {"maize": {"tisues": "root"}}}}, "dataset.species.maize.tissues?"),
        (
            MINIMAL | {"protocol": {"folds": 1}},
            "protocol.folds: 1 should be greater than or equal to 2",
        ),
        (MINIMAL | {"seed": "a: ["}, "seed: 'a: [' should be a valid integer"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(config, message):
    with pytest.raises(UserError) as raised:
        resolve_config(config)
    assert message in str(raised.value)


def test_numbers_and_empty_sections_as_people_type_them(tmp_path):
    (tmp_path / "c.yaml").write_text(
        "\ufeffdataset: {}\nprotocol:\n# folds: 3\npssm: {evalue: 1e-4}\n"
    )
    config = resolve_config(read_config(tmp_path / "c.yaml"))
    assert (config.pssm.evalue, config.protocol.folds) == (0.0001, 5)


def test_a_section_given_twice_is_not_silently_halved(tmp_path):
    (tmp_path / "c.yaml").write_text("dataset: {positives: a}\ndataset: {negatives: b}\n")
    with pytest.raises(UserError, match="line 2: dataset is given twice"):
        read_config(tmp_path / "c.yaml")


@pytest.mark.parametrize("path", sorted(RESOURCES.glob("presets/*.yaml")), ids=lambda p: p.stem)
def test_every_preset_is_valid_and_keeps_exact_psiblast(path):
    assert resolve_config(read_config(path)).pssm.engine == "exact"


def test_a_new_project_exports_the_kernel_and_compares_the_network():
    config = resolve_config(read_config(RESOURCES / "presets/custom.yaml"))
    (compared,) = compared_experiments(config)
    assert main_experiment(config).model.name == "pooled-kernel"
    assert compared.model.name == ModelConfig().name == "hypergraph-root"
    assert compared.protocol == main_experiment(config).protocol


def test_the_clone_runs_the_example_preset():
    preset = (RESOURCES / "presets/example.yaml").read_text()
    assert (WORKFLOW / "config.yaml").read_text().replace("resources/", "") == preset


def test_the_configuration_page_and_the_schema_are_current():
    for path, text in runpy.run_path(WORKFLOW / "tools/config_docs.py")[
        "generated_files"
    ]().items():
        assert path.read_text() == text, "run `make docs`"
