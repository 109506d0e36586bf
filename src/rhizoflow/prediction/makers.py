"""The makers that give new proteins their features, as a model's were made in training."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from rhizoflow.compute import Compute
from rhizoflow.features.extraction import Extraction
from rhizoflow.features.imported import ImportMaker, find_files
from rhizoflow.features.language.maker import LanguageMaker
from rhizoflow.features.making import Maker
from rhizoflow.features.paths import FeaturePaths
from rhizoflow.features.pssm.maker import PssmMaker
from rhizoflow.features.source import PSSM, Feature
from rhizoflow.genes.gene import Isoform
from rhizoflow.prediction.database import database_index


def makers_of(
    features: Iterable[Feature],
    proteins: Sequence[Isoform],
    extraction: Extraction,
    feature_paths: FeaturePaths,
    compute: Compute,
) -> list[Maker]:
    makers: list[Maker] = []
    by_language_model = defaultdict(list)
    for feature in dict.fromkeys(features):
        if folder := feature_paths.imports.get(feature.kind):
            files = _files_by_key(feature, folder, proteins)
            makers.append(ImportMaker(feature, files, extraction.imported_width))
        elif feature == PSSM:
            assert extraction.pssm is not None
            index = database_index(extraction.pssm, feature_paths.database, compute.threads)
            makers.append(PssmMaker(index, extraction.pssm, compute.threads))
        elif feature.model:
            by_language_model[feature.model].append(feature)
    weights = feature_paths.weights(extraction, download=False)
    for name, of_one_pass in by_language_model.items():
        makers.append(LanguageMaker(weights[name], of_one_pass, compute))
    return makers


def _files_by_key(feature: Feature, folder: Path, proteins: Sequence[Isoform]) -> dict[str, Path]:
    ids = [protein.id for protein in proteins]
    files = find_files(feature.kind, folder, ids, allow_missing=False)
    return {protein.key: files[protein.id] for protein in proteins}
