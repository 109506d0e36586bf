"""GWAS tables as their programs write them."""

import gzip
import logging

import numpy as np
import pandas as pd
import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.loci.gwas import read_gwas

# Of five markers, Bonferroni's threshold is 0.01. The first two windows overlap.
MARKERS = [
    ("1", 500_000, 2e-3),
    ("1", 690_000, 1e-8),
    ("1", 900_000, 0.6),
    ("2", 40_000, 1e-5),
    ("2", 3_000_000, 0.02),
]
LOCI = [(("1", 400_000, 790_000), 690_000, 1e-8, 2), (("2", 1, 140_000), 40_000, 1e-5, 1)]

LAYOUTS = {
    "gapit": ("SNP,Chromosome,Position ,P.value,FDR_Adjusted_P-values,", "{n},{c},{at},{p},0.9,*"),
    "gapit3": (",SNP,Chr,Pos,H&B.P.Value,P.value", "{row},{n},{c}, {at},0.9,{p}"),
    "gemma": ("chr\trs\tps\tp_score\tp_wald\tp_lrt", "{c}\t{n}\t{at}\t0.9\t{p}\t0.9"),
    "plink": (" CHR   SNP     BP  A1    P   OR ", "   {c}  {n}  {at}   A  {p}  1.2 "),
    "plink linear": (
        " CHR SNP BP TEST P",
        " {c} {n} {at}   PC1 1e-40\n {c} {n} {at}   ADD {p}\n {c} {n} {at} ADDxPC1 1e-30",
    ),
    "plink clumps": (" CHR  F  SNP  BP  P  TOTAL  SP2", "  {c}  1  {n}  {at}  {p}  2 m7(1),m9(1)"),
    "plink2": (
        "#CHROM\tPOS\tID\tTEST\tLOG10_P",
        "{c}\t{at}\t{n}\tADD\t{log}\n{c}\t{at}\t{n}\tPC1\t9",
    ),
    "tassel": (
        "Trait\tMarker\tChr\tPos\tdf\tF\tp\tadd_p\tdom_p\nangle\tNone\t\t\t0\tNaN\tNaN\tNaN\tNaN",
        "angle\t{n}\t{c}\t{at}\t1\t3\t{p}\t1e-20\tNaN",
    ),
    "tassel 3": ("Trait\tMarker\tLocus\tSite\tF\tp", "angle\t{n}\t{c}\t{at}\t3\t{p}"),
    "rmvp": ('"SNP","CHROM","POS","Effect","SE","angle.FarmCPU"', '"{n}","{c}",{at},0.1,0.2,{p}'),
    "fastlmm": ("SNP\tChr\tGenDist\tChrPos\tPValue\tQvalue", "{n}\t{c}\t-9\t{at}\t{p}\t0.9"),
    "regenie": ("CHROM GENPOS ID TEST LOG10P", "{c} {at} {n} ADD {log}"),
    "logarithms headed as p": ("SNP,Chr,Pos,Pval", "{n},{c},{at},{log}"),
    "R's row names": ('"SNP" "Chr" "Pos" "P"', '"{row}" "{n}" {c} {at} {p}'),
    "megabases": ("Marker,Chr,Pos (cM),Pos (Mb),-log10(p)", "{n},{c},7.5,{mb},{log}"),
    "names alone": ("Marker\tp-value", "{n}\t{p}"),
    "a title, and grouped digits": ("Root angle\n\nSNP,Chr,Pos,P", '{n},{c}.0,"{at:,}",{p}'),
    "decimal commas": ("SNP;Chr;Pos;P", "{n};{c};{at};{comma}"),
    "decimal commas and spaces": ("SNP Chr Pos P", "{n} {c} {at} {comma}"),
    "joined files": ("SNP\tCHR\tBP\tP", "{n}\t{c}\t{at}\t{p}\n\n# next\nSNP\tCHR\tBP\tP"),
}


def table(heading, row, markers=MARKERS):
    lines = [heading] if heading else []
    for number, (c, at, p) in enumerate(markers, start=1):
        comma = str(p).replace(".", ",")
        numbers = {"p": p, "log": -np.log10(p), "comma": comma, "at": at, "mb": at / 1e6}
        lines.append(row.format(row=number, n=f"S{c}_{at}", c=c, **numbers))
    return "\r\n".join(lines)


def read(tmp_path, text, threshold=None, name="gwas.txt", window=100_000):
    (tmp_path / name).write_bytes(text.encode())
    return read_gwas(tmp_path / name, threshold, window)


def check(gwas, intervals):
    assert (gwas.markers, gwas.threshold, gwas.is_bonferroni) == (5, 0.01, True)
    assert [interval.name for interval in intervals] == ["S1_690000", "S2_40000"]
    for (_, region, lead, count, _), expected in zip(intervals, LOCI, strict=True):
        assert (region, lead.position, pytest.approx(lead.p_value), count) == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_loci(tmp_path, layout):
    check(*read(tmp_path, table(*LAYOUTS[layout])))


@pytest.mark.parametrize("layout", ["gemma", "plink linear", "joined files"])
def test_blocks_and_the_order_of_rows_change_nothing(tmp_path, monkeypatch, layout):
    monkeypatch.setattr("rhizoflow.genes.loci.markers._BLOCK_ROWS", 2)
    check(*read(tmp_path, table(*LAYOUTS[layout], MARKERS[::-1])))


def test_emmax_a_workbook_and_utf_16(tmp_path):
    check(*read(tmp_path, table("", "{n}\t-0.2\t{p}"), name="angle.ps"))
    frame = pd.DataFrame(MARKERS, columns=["Chr", "Pos", "P"])
    frame.insert(0, "SNP", [f"S{c}_{at}" for c, at, _ in MARKERS])
    frame.to_excel(tmp_path / "gwas.xlsx", index=False)
    (tmp_path / "gwas.gz").write_bytes(gzip.compress(frame.to_csv(sep="\t").encode("utf-16")))
    for name in ("gwas.xlsx", "gwas.gz"):
        check(*read_gwas(tmp_path / name, None, 100_000))


def test_it_says_what_it_read_and_what_it_left_out(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    check(*read(tmp_path, table(*LAYOUTS["gapit"]) + "\nm6,1,700,NA,NA\nm7,NA,NA,1e-9,0.1"))
    for said in ("'P.value' as the p-value", "p <= 0.01", "2 loci", "1 marker without a p-value"):
        assert said in caplog.text
    assert "1 marker without a place" in caplog.text


def test_the_threshold_and_the_window_are_the_users(tmp_path):
    gwas, intervals = read(tmp_path, table(*LAYOUTS["gemma"]), threshold=0.02, window=1000)
    assert [interval.lead.position for interval in intervals] == [690_000, 40_000, 500_000, 3e6]
    assert (intervals[0].region, gwas.is_bonferroni) == (("1", 689_000, 691_000), False)


def test_several_traits_count_a_marker_once(tmp_path):
    mass = table("", "mass,{n},{c},{at},{p}", [("1", 700_000, 1e-3), ("1", 900_000, 0.5)])
    gwas, intervals = read(
        tmp_path, table("Trait,SNP,Chr,Pos,P", "angle,{n},{c},{at},{p}") + f"\n{mass}"
    )
    assert gwas.markers == 5
    assert [interval.traits for interval in intervals] == [("angle", "mass"), ("angle",)]


@pytest.mark.parametrize(
    "text",
    [
        "S1_500000\nS1_690000\nS2_40000\n",
        "SNP\nChr1_500000_A_G\nchr01:690000\n2:40,000\n",
        "S1_500000, S1_690000, S2_40000",
        "S1_500000 S1_690000\nS2_40000\n",
        "1\t500000\n1\t690000\n2\t40000\n",
        "Marker,Chr,Pos,Allele\na,1,500000,A\nb,1,690000,C\nc,2,40000,T\n",
    ],
)
def test_a_bare_list_of_hits(tmp_path, text):
    gwas, intervals = read(tmp_path, text)
    assert [interval.region[1:] for interval in intervals] == [(400_000, 790_000), (1, 140_000)]
    assert (gwas.threshold, intervals[0].lead.p_value) == (None, None)


def test_each_marker_counts_once_however_many_traits_and_models_tested_it(tmp_path):
    scans = [("angle", "MLM"), ("angle ", "GLM"), ("mass", "MLM"), ("", "MLM")]
    rows = [f"{trait},{model},{c},{at},{p}" for trait, model in scans for c, at, p in MARKERS]
    (tmp_path / "gwas.csv").write_text("\n".join(["Trait,Model,Chr,Pos,P", *rows]))
    gwas, loci = read_gwas(tmp_path / "gwas.csv", None, window=100_000)
    assert (gwas.markers, gwas.threshold) == (5, 0.01)
    assert [locus.traits for locus in loci] == [("angle", "mass")] * 2


def test_the_commas_of_a_hit_part_no_cells(tmp_path):
    (tmp_path / "hits.txt").write_text("S1_898379\nChr2:546,151\nChr3:20,946,151\n")
    _, loci = read_gwas(tmp_path / "hits.txt", None, window=1000)
    assert [locus.lead.position for locus in loci] == [898_379, 546_151, 20_946_151]


@pytest.mark.parametrize("heading", ["-log10(FDR)", "-log10(padj)", "-log10(q)"])
def test_logarithms_of_adjusted_p_values_are_known_by_their_heading(tmp_path, heading):
    (tmp_path / "gwas.csv").write_text(f"SNP,Chr,Pos,{heading}\na,1,5000,0.01\nb,2,7000,0.9\n")
    _, (locus,) = read_gwas(tmp_path / "gwas.csv", 0.2, window=1000)
    assert locus.lead.name == "b"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SNP,Chr,Pos,P\na,1,5000,0.5\nb,2,7000,0.2", "The best is b, .* 7,000 .* p = 0.2"),
        ("SNP,Chr,Pos,FDR\na,1,5000,0.001", "adjusted already"),
        ("SNP,Chr,Pos,p_fwer\na,1,5000,0.001", "adjusted already"),
        ("SNP,Chr,Pos,p.BY\na,1,5000,0.001", "adjusted already"),
        ("SNP,Chr,Pos,Endosperm.MLM\na,1,5000,0.5", "The best is a"),
        ("SNP,Chr,Pos,Height_adj.MLM\na,1,5000,0.5", "The best is a"),
        ("SNP,Chr,Pos,a.GLM,a.MLM\na,1,5000,1e-9,0.1", r"2 columns of p-values \(a.GLM, a.MLM"),
        ("SNP,Chr,Pos,angle\na,1,5000,1e-9", r"no column is headed as p-values \(angle"),
        ("SNP,Chr,cM,P\na,1,50,1e-9", "cM is in centimorgans"),
        ("SNP,Chr,Pos,P\na,1,50,1e-9\nb,1,50.5,1e-9", "line 3 .* Centimorgans"),
        ('"","chr","pos","lod"\n"m1","1",0,0.3\n"m2","1",2.5,4.1', "centimorgans"),
        ("Chr;Pos;P\n1;200.000;0,01\n1;1.950.000;0,5", "line 2 .* bases or megabases"),
        ("SNP,Chr,Pos,P\na,1,5000,0.5\nb,1,6000,Inf", "line 3 has 'inf' for P"),
        ("SNP,Chr,Pos,P\na,1,5000,FALSE", "not a number"),
        ("SNP,P\nid100,1e-9", "id100 holds no position"),
        ("1\t5000\t1e-9\n", "no headings"),
        ("chr,start,end,meanPval\n1,5000,9000,1e-9", "Give it as --region"),
        ("Chr1:5000-9000\n", "Give it as --region"),
        ("SNP,Chr,Pos,P\na,1,5000,1e-9\nb,1,6000,-9", "line 3 has '-9.0' for P"),
        ("SNP,Chr,Pos,P\na,1,5000,1e-9\nb,1,6000,999", "line 3 has '999.0' for P"),
        ("SNP,Chr,Pos,P\na,1,5000,1e-9\nb,1,6000,ns", "line 3 has 'ns' for P"),
        ("SNP,Chr,Pos,TEST,P\na,1,5000,PC1,1e-9", "test ADD"),
        ('SNP,Chr,Pos,P\n"a,1,5000,1e-9\nb,1,6000,0.5\n', "quote"),
        ("SNP,Chr,Pos,P\n", "no marker has a chromosome"),
    ],
)
def test_a_table_is_refused_for_its_real_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, text)


def test_text_far_down_a_column_of_numbers(tmp_path):
    """pandas guesses a column's type anew every few thousand rows."""
    markers = [("1", at, 0.5) for at in range(1, 280_000)]
    markers += [("UN", 7000, 1e-9), ("1", 900_000, 0.5)]
    lines = (f"m{at},{chromosome},{at},{p}\n" for chromosome, at, p in markers)
    gwas, intervals = read(tmp_path, f"SNP,Chr,Pos,P\n{''.join(lines)}last,1,950000,<2e-16")
    assert [interval.name for interval in intervals] == ["last", "m7000"]
    assert gwas.last_markers == {"1": 950_000, "UN": 7000}


def test_the_plot_is_thinned_and_keeps_every_peak(tmp_path):
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"chr": np.repeat([1, 2], 30_000), "pos": np.arange(1, 60_001) * 1000})
    frame["p"] = random.random(len(frame))
    frame.loc[[100, 101, 45_000], "p"] = [1e-12, 0, 1e-9]
    gwas, intervals = read(tmp_path, frame.to_csv(index=False))
    assert [interval.name for interval in intervals] == ["Chr1:102,000", "Chr2:45,001,000"]
    assert sum(len(track.positions) for track in gwas.tracks.values()) < 6000
    peaks = [
        (track.positions[track.log_p.argmax()], track.log_p.max()) for track in gwas.tracks.values()
    ]
    assert peaks == [(102_000, 300), (45_001_000, 9)]


@pytest.mark.parametrize(
    ("name", "markers", "lead"),
    [
        ("rice_root_shoot_ratio.gemma.assoc.txt.gz", 27_993, "id2010047"),
        ("maize_height.gapit_farmcpu.csv.gz", 15_891, "S7_25022476"),
        ("layouts/pygwas_scores.csv", 10, "Chr1:100,003"),
    ],
)
def test_real_results(data, name, markers, lead):
    gwas, intervals = read_gwas(data / "gwas" / name, None, 100_000)
    assert (gwas.markers, intervals[0].name) == (markers, lead)
