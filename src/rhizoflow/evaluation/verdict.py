"""What the main score shows, from its paired differences to the controls and the other models.

Models of proteins, of pairs and atlases are all judged here, from their audit.
"""

from collections.abc import Iterator

import pandas as pd

from rhizoflow.config.project import Config
from rhizoflow.evaluation.audit import ALL_SPECIES
from rhizoflow.evaluation.experiments import (
    COMPOSITION_ONLY,
    CONTROLS,
    DECOYS,
    DEGREE_ONLY,
    LENGTH_ONLY,
    SHUFFLED,
)
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.glossary import describe_evaluation
from rhizoflow.evaluation.pairs.folds import EXTERNAL
from rhizoflow.evaluation.predictions import TEST_BALANCED, select
from rhizoflow.models.verdict import Verdict
from rhizoflow.wording import counted

NOT_JUDGED = "Not judged"
CHANCE = "Not shown to beat chance"
UNTRUSTED = "The score cannot be trusted"
NOT_BEATEN = "Not shown to beat the controls"
EXPLAINED = "A control explains most of the score"
DOES_NOT_HOLD = "The score does not hold in every test"
BETTER = "Better than the controls"

_CHANCE = 0.5
_SHUFFLED_AT_MOST = 0.6
_MOSTLY = 0.75  # a control that reaches this share of the gain over chance explains most of it
_CONTROL_REACHES = {  # of those that explain a score, the first is named
    DECOYS: "random proteins of the same proteomes, in place of the positives, reach",
    COMPOSITION_ONLY: "amino-acid composition alone reaches",
    LENGTH_ONLY: "length alone reaches",
    DEGREE_ONLY: "counting each protein's known partners reaches",
}
_CRUDE_CAUSES = {
    DECOYS: "what sets the negatives apart from any protein, such as their origin",
    DEGREE_ONLY: "which proteins have many partners",
}


def judge_proteins(audit: pd.DataFrame, config: Config) -> Verdict:
    dataset, classes = config.dataset, ""
    if dataset.positives_name:
        classes = f"{dataset.positives_name} from {dataset.negatives_name or 'the negatives'}"
    elif dataset.labelled_tissue and not dataset.has_expression:
        classes = f"the given {dataset.labelled_tissue} proteins from the negatives"
    return judge(audit, config.model.name, dataset.labelled_tissue, CV, classes)


def judge_pairs(audit: pd.DataFrame, config: Config, dataset: str) -> Verdict:
    rows = select(audit, dataset=dataset).assign(species=ALL_SPECIES)
    evaluation = EXTERNAL if config.ppi.datasets[dataset].trained_on else CV
    return judge(rows, config.ppi.model, "", evaluation, "interacting pairs from other pairs")


def judge(
    audit: pd.DataFrame, main: str, tissue: str = "", evaluation: str = CV, classes: str = ""
) -> Verdict:
    """It rests on `evaluation`. The others are named, and can only make it worse."""
    overall = select(audit, species=ALL_SPECIES, metric="auroc")
    tests = {name: rows.set_index("experiment") for name, rows in overall.groupby("evaluation")}
    if evaluation not in tests or main not in tests[evaluation].index:
        return Verdict("bad", NOT_JUDGED, "An AUROC needs both classes, and one is missing.")
    auroc = tests.pop(evaluation)
    tests.pop(TEST_BALANCED, None)  # it is a part of the whole test split
    further = {name: rows for name, rows in tests.items() if main in rows.index}
    remarks = (
        *(_further_score(name, rows, main) for name, rows in further.items()),
        *_better_models(auroc.drop(main)),
    )
    model = auroc.loc[main]
    if not classes and tissue:
        classes = f"proteins specific to {tissue.replace(', ', ' or ')} from others"
    score = (
        f"{describe_evaluation(evaluation).condition}, the model tells "
        f"{classes or 'these positives from these negatives'} with an AUROC of "
        f"{model['mean']:.2f} (95% interval {model['low']:.2f} to {model['high']:.2f})"
    )
    if not model["low"] > _CHANCE:
        return Verdict("bad", CHANCE, f"{score}, and chance gives 0.5.", remarks)
    if SHUFFLED in auroc.index and auroc.loc[SHUFFLED, "low"] > _SHUFFLED_AT_MOST:
        return Verdict("bad", UNTRUSTED, f"{score}, but it also learns shuffled labels.", remarks)

    controls = _controls_in(auroc)
    is_beaten = controls["lead_low"] > 0
    if not is_beaten.all():
        name = is_beaten.idxmin()
        meaning = "That does not show that it has learnt more"
        if controls.loc[name, "lead_high"] < 0:
            meaning = "So the model does worse than that control"
        reason = f"{score}, but {_beside(name, controls)}. {meaning}."
        return Verdict("doubtful", NOT_BEATEN, reason, remarks)
    explains_most = controls["mean"] - _CHANCE >= _MOSTLY * (model["mean"] - _CHANCE)
    if explains_most.any():
        name = explains_most.idxmax()
        cause = _CRUDE_CAUSES.get(name, "a crude difference")
        reason = f"{score}, but {_beside(name, controls)}. So the score mostly shows {cause}."
        return Verdict("doubtful", EXPLAINED, reason, remarks)

    score = f"{score}, where {_beside(controls['mean'].idxmax(), controls)}"
    failed = [name for name, rows in further.items() if _contradicts(rows, main, model["mean"])]
    if failed:
        condition = describe_evaluation(failed[0]).condition
        reason = f"{score}. {condition}, however, it is no better than chance or than a control."
        return Verdict("doubtful", DOES_NOT_HOLD, reason, remarks)
    unproven = "any protein's function"
    if DEGREE_ONLY in auroc.index:
        unproven = "that any two proteins interact"
    elif DECOYS not in auroc.index:
        unproven += ", nor rule out that the classes differ in origin"
    reason = f"{score}. So it has learnt more than that, but the score does not prove {unproven}."
    return Verdict("good", BETTER, reason, remarks)


def _controls_in(auroc: pd.DataFrame) -> pd.DataFrame:
    return auroc.loc[[name for name in _CONTROL_REACHES if name in auroc.index]]


def _contradicts(auroc: pd.DataFrame, main: str, expected: float) -> bool:
    """A test that is merely too small to show anything does not."""
    model = auroc.loc[main]
    falls_to_chance = model["low"] <= _CHANCE and model["high"] < expected
    return bool(falls_to_chance or (_controls_in(auroc)["lead_high"] < 0).any())


def _further_score(evaluation: str, auroc: pd.DataFrame, main: str) -> str:
    model, unit = auroc.loc[main], "pair" if "pairs" in auroc else "protein"
    sentence = (
        f"{describe_evaluation(evaluation).condition}, its AUROC is {model['mean']:.2f} "
        f"({model['low']:.2f} to {model['high']:.2f}), on {counted(int(model[f'{unit}s']), unit)}"
    )
    controls = _controls_in(auroc)
    if (controls["mean"] > _CHANCE).any():
        sentence += f", where {_beside(controls['mean'].idxmax(), controls)}"
    return f"{sentence}."


def _beside(name: str, controls: pd.DataFrame) -> str:
    control = controls.loc[name]
    reaches = f"{_CONTROL_REACHES[name]} {control['mean']:.2f}"
    if control["high"] < _CHANCE:  # a lead over that would flatter the model
        return f"{reaches}, which is below chance"
    lead = _difference(control["lead"], control["lead_low"], control["lead_high"])
    return f"{reaches}, a difference of {lead}"


def _better_models(others: pd.DataFrame) -> Iterator[str]:
    higher = others[~others.index.isin(CONTROLS) & (others["lead"] < 0)]
    for name, other in higher.sort_values("lead").iterrows():
        ahead = _difference(-other["lead"], -other["lead_high"], -other["lead_low"])
        outcome = "did better" if other["lead_high"] < 0 else "scored higher, perhaps by chance"
        yield f"The compared model {name} {outcome}: {other['mean']:.2f}, a difference of {ahead}."


def _difference(mean: float, low: float, high: float) -> str:
    return f"{mean:+.3f} ({low:+.3f} to {high:+.3f})"
