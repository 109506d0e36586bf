"""Which proteins each feature is wanted for: those that some fit learns from or scores."""

from collections import defaultdict

from rhizoflow.features.source import Feature
from rhizoflow.io.sequences import proteins_in
from rhizoflow.workflow.project import Project


def proteins_by_feature(project: Project) -> dict[Feature, list[str]]:
    """Drawing the folds here also stops a dataset that is too small before any long job."""
    keys: dict[Feature, set[str]] = defaultdict(set)
    for experiment in project.experiments:
        fits = project.folds(experiment).of(experiment)
        if experiment.model.registration.scores_from_sequence:
            positives = (item for fit in fits for item in fit.train if item.label)
            used = {key for item in positives for key in proteins_in(item.key)}
        else:
            used = {key for fit in fits for key in fit.proteins}
        for feature in experiment.model.features:
            keys[feature] |= used
    return {feature: sorted(keys[feature]) for feature in project.features}


def proteins_to_compute(project: Project) -> dict[Feature, list[str]]:
    return {
        feature: [key for key in keys if key not in project.locations[feature.name].external_keys]
        for feature, keys in proteins_by_feature(project).items()
        if project.is_computed(feature)
    }
