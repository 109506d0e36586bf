"""What the three reports open with: a few answers, and the tests that they rest on."""

from typing import NamedTuple

import pandas as pd

from rhizoflow.evaluation import verdict as verdicts
from rhizoflow.evaluation.glossary import describe_evaluation
from rhizoflow.evaluation.predictions import select
from rhizoflow.models.verdict import Verdict
from rhizoflow.report.funnel import class_sizes
from rhizoflow.report.tables import Cell, Row, Table, count, interval


class Answer(NamedTuple):
    headline: str
    text: str
    command: str = ""


_NEXT_STEPS = {
    verdicts.NOT_JUDGED: Answer("Add the missing class", "Then run again."),
    verdicts.CHANCE: Answer(
        "Do not choose genes with this model",
        "Its ranking may be random. Check below that the classes are the ones you meant and that "
        "few records were lost. Then add more positives, if you can, and run again.",
    ),
    verdicts.UNTRUSTED: Answer(
        "Do not use this model or its figures",
        "Something other than the labels gives the answer away. Look for the same sequences under "
        "two names, remove them, and run again.",
    ),
    verdicts.NOT_BEATEN: Answer(
        "Treat its ranking as a weak hint",
        "A control did about as well, or better. More training data may change that.",
    ),
    verdicts.EXPLAINED: Answer(
        "Treat its ranking as a weak hint",
        "The classes differ in a crude way. Choose negatives that resemble the positives in all "
        "else, and run again.",
    ),
    verdicts.DOES_NOT_HOLD: Answer(
        "Use it only on data like its training data",
        "Find the test below that is most like your own question, and expect that figure.",
    ),
}


def next_step(verdict: Verdict, use: Answer) -> Answer:
    """`use` is for a model that passed. One in doubt keeps its command, and a failed one not."""
    advice = _NEXT_STEPS.get(verdict.headline, use)
    if verdict.tone == "doubtful":
        return Answer(advice.headline, f"{advice.text} To use it all the same:", use.command)
    return advice


def how_well(aurocs: pd.DataFrame, evaluation: str, unit: str) -> Answer:
    """`aurocs` has the main model's overall rows of the audit."""
    rows = select(aurocs, evaluation=evaluation)
    if rows.empty:
        return Answer("Not measured", "One of the classes is missing.")
    auroc = rows.iloc[0]
    return Answer(
        f"AUROC {auroc['mean']:.2f}",
        f"{describe_evaluation(evaluation).condition}, a positive {unit} scored higher than a "
        f"negative one {auroc['mean']:.0%} of the time (95% interval {auroc['low']:.0%} to "
        f"{auroc['high']:.0%}). That share is the AUROC: chance gives 0.5, and a perfect model "
        "gives 1.",
    )


def tests_table(audit: pd.DataFrame, examples: pd.DataFrame, experiments: dict[str, str]) -> Table:
    """A row an evaluation. `experiments` has a column's heading for each, the main one first.

    `examples` has a row for each protein or pair that an evaluation scored.
    """
    aurocs = select(audit, metric="auroc").set_index(["experiment", "evaluation"])
    rows = []
    for name, scored in examples.dropna(subset="label").groupby("evaluation", sort=False):
        about = describe_evaluation(name)
        cells = [
            Cell(f"{about.title} ({name})", about.explanation),
            *map(count, class_sizes(scored)),
        ]
        for _, auroc in aurocs.reindex([(each, name) for each in experiments]).iterrows():
            mean = "" if pd.isna(auroc["mean"]) else f"{auroc['mean']:.2f}"
            cells.append(Cell(mean, interval(auroc["low"], auroc["high"])))
        rows.append(Row(cells))
    return Table(["test", "positives", "negatives", *experiments.values()], rows)
