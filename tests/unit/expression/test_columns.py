"""Without a sheet, a table gives the clean table's labels, or stops and writes one."""

import logging

import numpy as np
import pandas as pd
import pytest

from rhizoflow.errors import UserError
from tests.unit.expression.tables import (
    COUNT,
    ORGANS,
    labelled,
    labels_of,
    noise,
    read,
    replicated,
    simulated,
    written_sheet,
)

SHEET = "table.samples.tsv"

EXTRAS = {
    "entrezgene_id": lambda table: 839_000 + np.arange(COUNT),
    "Length": lambda table: (1200 * noise(3, 0.5)).round(),
    "EffectiveLength": lambda table: 1200 * noise(3, 0.5),
    "GC content (%)": lambda table: 40 * noise(3, 0.1),
    "leaf rank": lambda table: table["leaf"].rank(method="first"),
    "baseMean": lambda table: table.mean(axis=1).round(1),
    "total": lambda table: table.sum(axis=1),
    "max TPM": lambda table: table.max(axis=1),
    "SD": lambda table: table.std(axis=1),
    "shoot/root ratio": lambda table: 100 * table["leaf"] / (table["root"] + 1),
    "root/leaf": lambda table: 100 * table["root"] / (table["leaf"] + 1),
    "root_vs_leaf": lambda table: np.log2((table["root"] + 1) / (table["leaf"] + 1)),
    "leaf_SD": lambda table: table["leaf"] * 0.2,
    "leaf reads": lambda table: table["leaf"] * 40,
    "padj": lambda table: noise(3, 1),
}


def stops_then_gives(table, expected, doubt, tissues="root"):
    with pytest.raises(UserError, match=rf"{doubt}.*samples: {SHEET}"):
        read(table, tissues)
    assert labelled(table, tissues, samples=SHEET) == expected


@pytest.mark.parametrize("heading", EXTRAS)
def test_a_column_is_left_out_when_heading_and_numbers_agree(clean, caplog, heading):
    caplog.set_level(logging.INFO)
    assert labelled(clean.assign(**{heading: EXTRAS[heading](clean)})) == labels_of(clean)
    target, compared, left_out, *_ = caplog.messages
    assert (target, compared) == ("table.tsv: target: root", "table.tsv: compared: leaf, stem, pod")
    assert left_out.startswith(f"table.tsv: left out: {heading} (")


@pytest.mark.parametrize("kind", EXTRAS)
def test_numbers_alone_stop_the_run_and_the_sheet_leaves_them_out(clean, kind):
    table = clean.assign(Kennzahl=EXTRAS[kind](clean))
    stops_then_gives(table, labels_of(clean), "Kennzahl is in doubt")


@pytest.mark.parametrize("heading", ["leaf_SD", "SE", "END", "total leaf", "stem rank 2"])
def test_a_heading_alone_leaves_nothing_out(clean, heading):
    table = simulated([heading, *ORGANS])
    with pytest.raises(UserError, match=f"{heading} is in doubt.*numbers do not show it"):
        read(table)
    assert labelled(table, keep=heading) == labels_of(table)
    assert labelled(table, ignore=heading.upper()) == labels_of(table[ORGANS])


def test_keep_and_ignore_must_name_a_column(clean):
    with pytest.raises(UserError, match="`ignore` names typo"):
        read(clean, ignore="typo")


def test_bounds_and_second_units_are_left_out(clean):
    suffixes = {"_TPM": 1, "_FPKM": 0.6, "_conf_lo": 0.5, "_conf_hi": 2}
    table = pd.concat([(clean * by).add_suffix(end) for end, by in suffixes.items()], axis=1)
    assert read(table).values.tolist() == clean.to_numpy().tolist()


def test_summaries_side_by_side_are_all_doubted(clean):
    summaries = clean.agg(["mean", "sum", "max"], axis=1).set_axis(["x", "y", "z"], axis=1)
    stops_then_gives(summaries.join(clean), labels_of(clean), "x is in doubt.*like y, z")


@pytest.mark.parametrize("heading", ["leaf_plus_stem", "shoot"])
def test_a_sum_is_doubted_even_under_an_organs_name(heading):
    clean = simulated(["mature leaf", "young stem", "pod", "root"])
    table = clean.assign(**{heading: clean["mature leaf"] + clean["young stem"]})
    stops_then_gives(table, labels_of(clean), f"{heading} is in doubt.*never below")


def test_a_tissues_mean_and_error_beside_its_replicates_are_left_out(clean):
    extras = [clean.add_suffix("_mean"), (clean / 10).add_suffix("_sd")]
    table = replicated(clean, "{}_{}").join(extras)
    assert read(table).values == pytest.approx(clean.to_numpy())


@pytest.mark.parametrize(
    "headings",
    [
        ["Stem_V3", "Leaf_V5", "Leaf_V9", "Endosperm_12DAP", "Root_6DAS"],
        ["V5_leaf", "VT leaf", "R2 leaf", "leaf-v12", "Root (V1)"],
        ["leaf 1", "leaf 2", "pod", "stem", "root"],
        ["leaf zone 1", "leaf zone 2", "leaf zone 3", "6-7 internode", "taproot"],
        ["leaf_0h", "leaf_30min", "leaf_6h", "leaf_2d", "ROOTTIP"],
        ["SaltLeaf", "CKLeaf", "leaf+P", "leaf-P", "CKRoot"],
        ["Glycine max bud", "nodule_SD", "Pericarp/Aleurone", "non-root", "wholeRoot"],
        ["leaf_mean", "stem_mean", "pod_mean", "coty_mean", "Lateral roots mean"],
        ["apices", "suspensor", "Blatt", "feuille", "seedling.root2"],
    ],
)
def test_ordinary_headings_need_no_sheet(headings):
    table = simulated(headings)
    assert labelled(table) == labels_of(table, headings[-1:])


def test_an_organ_that_follows_no_other_is_kept(clean):
    table = clean.assign(pollen=8 * noise(3, 1.6))
    assert labelled(table) == labels_of(table)


@pytest.mark.parametrize("heading", ["SALTROOT", "Hairyroot", "CKroot", "rootstock", "roo_2"])
def test_a_heading_that_holds_the_targets_word_is_never_just_compared(heading):
    table = simulated([*ORGANS, heading])
    stops_then_gives(table, labels_of(table, ["root", heading]), f"{heading} is in doubt")


@pytest.mark.parametrize(
    "heading",
    ["plant without roots", "w/o root", "minus roots", "root-free", "root nodule", "Leaf_rootknot"],
)
def test_a_heading_that_holds_the_targets_word_is_never_just_a_target(heading):
    table = simulated([heading, *ORGANS])
    stops_then_gives(table, labels_of(table), f"{heading} is in doubt")


def test_a_target_under_another_name_stops_the_run(clean):
    with pytest.raises(UserError, match=r"radicle is in doubt.*like those of root"):
        read(clean.assign(radicle=clean["root"] * noise(3, 0.8)))


def test_several_words_name_one_tissue_and_a_seedling_is_no_seed():
    table = simulated(["leaf", "seedling", "embryo", "dry seed", "Endosperm"])
    expression = read(table, ["seed", "endosperm", "embryo"])
    assert expression.is_target.tolist() == [False, False, True, True, True]
    assert ("no target, despite the name", "seedling") in expression.reading.lines


@pytest.mark.parametrize(
    "style",
    [
        *["{}_rep{}", "{}Rep{}", "rep{1}.{0}", "{} {}", "{}{}", "{}_R{}_TPM", "{0}-{2}"],
        *["{0}_{3}", "{1}_{0}", "{} ({})", "{}.0{}", "B73_{}_{}", "{} biological replicate {}"],
    ],
)
def test_replicates_are_averaged(style):
    clean = simulated(["V5 leaf", "growth zone", "pod 5 days", "root"])
    table = read(replicated(clean, style))
    assert table.values == pytest.approx(clean.to_numpy())
    line = "B73_" if "B73" in style else ""
    assert [tissue.name for tissue in table.tissues] == [line + name for name in clean]


@pytest.mark.parametrize("style", ["{}_T{}", "{}_SRR55501{}", "{0}_rep{1}_S1{1}", "{}_1{}"])
def test_what_may_be_replicates_is_confirmed_in_one_step(clean, style):
    stops_then_gives(replicated(clean, style), labels_of(clean), "may be a replicate")


def test_the_config_settles_what_numbered_columns_are(clean):
    unlike = clean.set_axis(["leaf 1", "leaf 2", "root 1", "root 2"], axis=1)
    alike = replicated(clean, "{} {}")[["root 1", "root 2"]].join(clean[["leaf", "pod"]])
    for table, averaged in ((unlike, 2), (alike, 3)):
        with pytest.raises(UserError, match="may be a replicate"):
            read(table)
        assert len(read(table, numbered="tissues").tissues) == 4
        assert len(read(table, numbered="replicates").tissues) == averaged


def test_numbered_zones_are_tissues_unless_the_config_says_otherwise(clean):
    table = replicated(clean, "{} zone {}")
    assert len(read(table).tissues) == 8
    assert labelled(table, numbered="replicates") == labels_of(clean)


def test_a_letter_after_a_replicates_number_is_no_unit_of_time(clean):
    assert labelled(replicated(clean, "{}_{}_W")) == labels_of(clean)


def test_tissues_may_name_whole_headings(clean):
    assert labelled(replicated(clean, "{}_{}"), ["root_1", "root_2"]) == labels_of(clean)
    assert labelled(clean.add_suffix("_TPM"), "root_TPM") == labels_of(clean)


def test_a_replicate_that_is_another_organ_stops_the_run(clean):
    table = replicated(clean, "{}_rep{}")
    table["root_rep2"] = table["leaf_rep2"]
    with pytest.raises(UserError, match=r"root_rep1 is in doubt.*differs from the others"):
        read(table)


def test_a_heading_that_a_join_repeated_is_no_proof_of_replicates(clean):
    table = clean.assign(**{"root.1": clean["root"] * noise(3, 1)})
    with pytest.raises(UserError, match=r"root is in doubt.*like root\.1"):
        read(table)


def test_a_run_accession_beside_named_tissues_stops_the_run():
    with pytest.raises(UserError, match=r"SRR1234567 is in doubt \(its heading names no tissue"):
        read(simulated(["SRR1234567", *ORGANS]))
    assert written_sheet()["note"].astype(bool).tolist() == [True, False, False, False, False]
