"""What the main score shows, from its paired differences to the controls and the other models."""

from typing import Literal, NamedTuple

import pandas as pd

from rhizoflow.evaluation.audit import ALL_SPECIES
from rhizoflow.evaluation.experiments import (
    COMPOSITION_ONLY,
    CONTROLS,
    DECOYS,
    LENGTH_ONLY,
    SHUFFLED,
)
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.predictions import select

_CHANCE = 0.5
_SHUFFLED_AT_MOST = 0.6
_MOSTLY = 0.75  # a control that reaches this share of the gain over chance explains most of it
_CONTROL_REACHES = {  # of those that explain a score, the first is named
    DECOYS: "random proteins of the same proteomes, in place of the positives, reach",
    COMPOSITION_ONLY: "amino-acid composition alone reaches",
    LENGTH_ONLY: "length alone reaches",
}


class Verdict(NamedTuple):
    tone: Literal["good", "doubtful", "bad"]
    headline: str  # says in words what the tone's colour shows
    reason: str
    better_models: list[str]  # a sentence for each compared model that scored higher

    def __str__(self) -> str:
        return " ".join([f"{self.headline}.", self.reason, *self.better_models])


def judge(audit: pd.DataFrame, main: str, tissue: str = "", evaluation: str = CV) -> Verdict:
    rows = select(audit, evaluation=evaluation, species=ALL_SPECIES, metric="auroc")
    auroc = rows.set_index("experiment")
    model, better_models = auroc.loc[main], _better_models(auroc.drop(main))
    classes = "these positives from these negatives"
    if tissue:
        classes = f"proteins specific to {tissue} from others"
    score = (
        f"The model tells {classes} with an AUROC of {model['mean']:.2f} "
        f"(95% interval {model['low']:.2f} to {model['high']:.2f})"
    )
    if not model["low"] > _CHANCE:
        return Verdict("bad", "Not shown to beat chance", f"{score}.", better_models)
    if auroc.loc[SHUFFLED, "low"] > _SHUFFLED_AT_MOST:
        reason = f"{score}, but it also learns shuffled labels."
        return Verdict("bad", "The score cannot be trusted", reason, better_models)

    controls = auroc.loc[[name for name in _CONTROL_REACHES if name in auroc.index]]
    is_beaten = controls["lead_low"] > 0
    explains_most = controls["mean"] - _CHANCE >= _MOSTLY * (model["mean"] - _CHANCE)
    if not is_beaten.all():
        name = is_beaten.idxmin()
        meaning = "That does not show that it has learnt more"
        reason = f"{score}, but {_beside(name, controls)}. {meaning}."
        return Verdict("doubtful", "Not shown to beat the controls", reason, better_models)
    if explains_most.any():
        name = explains_most.idxmax()
        of_negatives = "what sets the negatives apart from any protein, such as their origin"
        cause = of_negatives if name == DECOYS else "a crude difference"
        reason = f"{score}, but {_beside(name, controls)}. So the score mostly shows {cause}."
        return Verdict("doubtful", "A control explains most of the score", reason, better_models)
    caveat = "" if DECOYS in auroc.index else ", nor rule out that the classes differ in origin"
    reason = (
        f"{score}, where {_beside(controls['mean'].idxmax(), controls)}. So it has learnt more "
        f"than that, but the score does not prove any protein's function{caveat}."
    )
    return Verdict("good", "Better than the controls", reason, better_models)


def _beside(name: str, controls: pd.DataFrame) -> str:
    control = controls.loc[name]
    lead = _difference(control["lead"], control["lead_low"], control["lead_high"])
    return f"{_CONTROL_REACHES[name]} {control['mean']:.2f}, a difference of {lead}"


def _better_models(others: pd.DataFrame) -> list[str]:
    higher = others[~others.index.isin(CONTROLS) & (others["lead"] < 0)]
    sentences = []
    for name, other in higher.sort_values("lead").iterrows():
        ahead = _difference(-other["lead"], -other["lead_high"], -other["lead_low"])
        outcome = "did better" if other["lead_high"] < 0 else "scored higher, perhaps by chance"
        sentences.append(
            f"The compared model {name} {outcome}: {other['mean']:.2f}, a difference of {ahead}."
        )
    return sentences


def _difference(mean: float, low: float, high: float) -> str:
    return f"{mean:+.3f} ({low:+.3f} to {high:+.3f})"
