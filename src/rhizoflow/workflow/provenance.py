"""What went into a run, for its report and for its exported model."""

import platform
from dataclasses import replace
from importlib.metadata import version

from rhizoflow import __version__
from rhizoflow.dataset.proteins import Dataset
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.features.extraction import Extraction
from rhizoflow.features.recipes import versions_of
from rhizoflow.features.source import PSSM
from rhizoflow.interactions.dataset.records import PairSets
from rhizoflow.report.provenance import DatabaseNamed, Provenance
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.records import Tools

_PACKAGES = ("snakemake", "torch", "transformers", "scikit-learn", "numpy", "scipy", "pandas")


def extraction_of(experiment: Experiment, project: Project) -> Extraction:
    """All that `predict` needs to make this model's features in the same way."""
    features = [feature for feature in experiment.model.features if feature in project.features]
    computed = [feature for feature in features if project.is_computed(feature)]
    imported = [feature for feature in features if project.is_imported(feature)]
    language_models = [feature.model for feature in computed if feature.model]
    widths = [project.external[feature.name].width for feature in imported]
    extraction = Extraction(
        language_models={name: project.tools.language_models[name] for name in language_models},
        pssm=project.tools.pssm if PSSM in computed else None,
        imported=[feature.kind for feature in imported],
        only_imported=[feature.kind for feature in imported if feature not in computed],
        imported_width=next(filter(None, widths), None),
        precision=_precision_of(project),
    )
    return replace(extraction, versions=versions_of(features, extraction))


def _precision_of(project: Project) -> str:
    """As configured, unless `auto` has led to bfloat16 for every language model's features."""
    for receipt in project.receipts:
        made_in = {recipe.settings.get("precision") for recipe in receipt.recipes.values()}
        if receipt.stage == "embedding" and made_in == {"bfloat16"}:
            return "bfloat16"
    return project.config.precision


def provenance_of(data: Dataset | PairSets, project: Project) -> Provenance:
    tools = project.tools
    programs, inputs = data.programs | tools.programs, data.inputs | tools.inputs
    return provenance_with(project, replace(tools, programs=programs, inputs=inputs))


def provenance_with(project: Project, tools: Tools) -> Provenance:
    recipes = {}
    for receipt in project.receipts:
        recipes.update(receipt.recipes)
    return Provenance(
        rhizoflow=__version__,
        python=platform.python_version(),
        packages={name: version(name) for name in _PACKAGES},
        programs=tools.programs,
        inputs=tools.inputs,
        language_models=tools.language_models,
        database=DatabaseNamed(tools.pssm.database, tools.pssm.identity) if tools.pssm else None,
        external={name: external.covered for name, external in project.external.items()},
        recipes=recipes,
        config=project.config,
    )
