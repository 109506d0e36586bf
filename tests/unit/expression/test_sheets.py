"""A sample sheet says which column is which tissue."""

from pathlib import Path

import numpy as np
import pytest
from pydantic import TypeAdapter

from rhizoflow.errors import UserError
from rhizoflow.expression.labels import check_tissues
from rhizoflow.expression.reading import Reading
from rhizoflow.io.downloads.addresses import Downloads
from tests.unit.expression.tables import (
    labelled,
    labels_of,
    read,
    replicated,
    settings_for,
    simulated,
    written_sheet,
)

RUNS = [f"SRR70000{number}" for number in range(8)]
TISSUES = ["leaf", "stem", "pod", "Root tip", "Leaf", "stem", "pod", "root_tip"]


@pytest.fixture
def runs(clean):
    return replicated(clean, "{}{}").set_axis(RUNS, axis=1).assign(SRR9=1e4)


def sheet(line="{}\t{}", top="sample\ttissue"):
    rows = [line.format(run, TISSUES[at], at + 1) for at, run in enumerate(RUNS)]
    Path("sheet.txt").write_text("\n".join([top, *rows]) + "\n")
    return "sheet.txt"


@pytest.mark.parametrize(
    ("line", "top"),
    [
        ("{}\t{}", "sample\ttissue"),
        ("{1};x.fq; {0} ", "My samples\n\nTissue;fastq;Sample ID"),
        ('"{2}","{0}","{1}"', '"sample","tissue"'),
    ],
)
def test_samples_of_one_tissue_are_replicates_and_others_are_not_read(clean, runs, line, top):
    table = read(runs, samples=sheet(line, top))
    assert table.values == pytest.approx(clean.to_numpy())
    assert dict(table.reading.lines) == {
        "target": "Root tip (the mean of SRR700003, SRR700007)",
        "compared": "leaf (the mean of SRR700000, SRR700004), stem (the mean of SRR700001, "
        "SRR700005), pod (the mean of SRR700002, SRR700006)",
        "left out": "SRR9 (no tissue in the sample sheet)",
        "genes": "400",
        "unit": "taken for TPM, FPKM or CPM",
        "sample sheet": "sheet.txt",
    }
    record = TypeAdapter(Reading)
    assert record.validate_json(record.dump_json(table.reading)) == table.reading


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("SRR1\troot", "line 10 has the sample 'SRR1', but the table's columns"),
        ("SRR700000\troot", "SRR700000 is given as leaf and as root"),
        ("SRR9\t", "SRR9 has no tissue. Write `none`"),
        ("SRR9\trootstock", "is rootstock root"),
    ],
)
def test_a_mistake_in_a_sheet_is_named(runs, more, cause):
    with Path(sheet()).open("a") as file:
        file.write(more + "\n")
    with pytest.raises(UserError, match=cause):
        read(runs, samples="sheet.txt")


def test_a_sheet_needs_its_two_columns(runs):
    with pytest.raises(UserError, match=r"needs the columns `sample` and `tissue`.*run, organ"):
        read(runs, samples=sheet(top="run\torgan"))


def test_a_sheet_does_not_vouch_for_the_unit(runs):
    with pytest.raises(UserError, match="like logarithms"):
        read(np.log2(runs + 1), samples=sheet())


@pytest.mark.parametrize("headings", [RUNS[:4], ["S1", "S2", "S3", "S4"]])
def test_headings_that_name_no_tissue_get_a_sheet_to_fill_in(headings):
    with pytest.raises(UserError, match=r"no column is root.*samples: table.samples.tsv"):
        read(simulated(headings))
    assert written_sheet()["tissue"].to_dict() == {heading: heading for heading in headings}


def test_the_written_sheet_never_replaces_a_file_and_is_not_used_unasked():
    table = simulated(["leaf", "=cmd|x", "-P stem", "root", "SALTROOT"])
    Path("table.samples.tsv").write_text("mine")
    for _ in range(2):
        with pytest.raises(UserError, match=r"samples: table.samples-2.tsv"):
            read(table)
    assert Path("table.samples.tsv").read_text() == "mine"
    assert len(list(Path().glob("*.samples*"))) == 2
    assert "'=cmd|x" in written_sheet("table.samples-2.tsv").index
    right = labels_of(table, ["root", "SALTROOT"])
    assert labelled(table, samples="table.samples-2.tsv") == right


def test_a_dry_run_stops_where_the_run_would(clean, runs):
    def check(table, tissues, any_word=False, **keys):
        check_tissues(settings_for(table, tissues, **keys), Downloads(Path()), any_word)

    with pytest.raises(UserError, match="no column is seed or embryo"):
        check(clean, ["seed", "embryo"], any_word=True)
    with pytest.raises(UserError, match="every column is a target"):
        check(clean, list(clean.columns))
    with pytest.raises(UserError, match="like logarithms"):
        check(np.log2(clean + 1), "root")
    check(clean, ["pod", "seed"], any_word=True)
    check(runs, "root", samples=sheet())
    with pytest.raises(UserError, match="no column is sede, which `tissues` names"):
        check(clean, ["pod", "sede"])
