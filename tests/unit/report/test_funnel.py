import pandas as pd

from rhizoflow.dataset.proteins import DECOY, KEPT, NOT_DRAWN
from rhizoflow.report.funnel import funnel, one_row_a_protein


def test_a_protein_with_two_records_counts_once():
    records = pd.DataFrame(
        [
            ("maize", "A", 1, "a repeat", ""),
            ("maize", "A", 1, KEPT, "train"),
            ("rice", "A", 1, KEPT, "train"),
            ("maize", "B", 0, NOT_DRAWN, ""),
            ("maize", "B", None, DECOY, ""),
        ],
        columns=["species", "id", "label", "status", "split"],
    )
    rows = funnel(one_row_a_protein(records), "proteins").rows
    assert [[cell.text for cell in row.cells] for row in rows] == [
        ["proteins", "2", "1"],
        [DECOY, "0", "1"],
        [KEPT, "2", "0"],
    ]
