"""However a table is renamed, rescaled, joined or padded, no gene gets a wrong label."""

import numpy as np
import pandas as pd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rhizoflow.errors import UserError
from tests.unit.expression.tables import labelled, labels_of, replicated, simulated
from tests.unit.expression.test_columns import EXTRAS

CLEAN = simulated()
RIGHT = labels_of(CLEAN)

QUALIFIERS = ["", "CK", "Salt", "V5", "R2", "12DAP", "T0", "B73", "SD", "max", "LN", "total", "no"]
CASES = [str.lower, str.upper, str.capitalize]
SCALES = [
    lambda values: np.log2(values + 1),
    lambda values: np.log10(values + 0.01),
    lambda values: np.log2((values * 300).round() + 1),
    lambda values: (values * 40).round(),
    lambda values: values * 1000,
    lambda values: values / 1000,
]
REPLICATES = ["{}_rep{}", "{} {}", "{}.{}", "{0}-{2}", "{}_R{}", "{}_S{}", "{1}{0}", "{}_GSM1000{}"]


def rarely(strategy):
    return st.one_of(st.none(), st.none(), strategy)


@st.composite
def renamed(draw, organ):
    words = [draw(st.sampled_from(CASES))(organ), draw(st.sampled_from(QUALIFIERS))]
    joint = draw(st.sampled_from(["", "_", " ", ".", "-"]))
    return joint.join(filter(None, draw(st.permutations(words))))


@st.composite
def changed_tables(draw):
    """The table, and the genes that part of it never measured."""
    table, unmeasured = CLEAN.copy(), []
    some_organs = st.lists(st.sampled_from(list(CLEAN)), min_size=1, unique=True)
    if scale := draw(rarely(st.sampled_from(SCALES))):
        organs = draw(some_organs)
        table[organs] = scale(table[organs])
    if organs := draw(rarely(some_organs)):
        unmeasured = table.index[1 :: draw(st.integers(2, 30))]
        table.loc[unmeasured, organs] = np.nan
    table.columns = [draw(renamed(organ)) for organ in table]
    if style := draw(rarely(st.sampled_from(REPLICATES))):
        table = replicated(table, style)
    for kind in draw(st.lists(st.sampled_from(list(EXTRAS)), max_size=2, unique=True)):
        heading = draw(st.sampled_from([kind, kind, "Wert", "x1"]))
        extra = pd.Series(EXTRAS[kind](CLEAN), CLEAN.index, name=heading)
        table = pd.concat([table, extra], axis=1)
    return table.iloc[:, draw(st.permutations(range(table.shape[1])))], set(unmeasured)


def test_a_changed_table_gives_the_clean_labels_or_a_stop():
    outcomes = []

    @settings(max_examples=150, deadline=None, derandomize=True, suppress_health_check=HealthCheck)
    @given(changed_tables())
    def check(case):
        table, unmeasured = case
        try:
            labels = labelled(table)
        except UserError:
            outcomes.append("stop")
            return
        outcomes.append("labels")
        for gene, label in labels.items():
            assert label == RIGHT[gene] or (label is None and gene in unmeasured)

    check()
    assert outcomes.count("labels") > len(outcomes) / 10
