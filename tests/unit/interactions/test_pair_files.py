import openpyxl
import pytest

from rhizoflow.errors import UserError
from rhizoflow.interactions.files.pairs import read_pairs
from rhizoflow.interactions.files.rows import LOW_SCORE, NOT_PHYSICAL, NOT_PROTEINS

CLEAN = [("AT1G01010", "AT2G02020", 1), ("AT3G03030", "AT1G01010", 0)]


def read(tmp_path, text, **options):
    (tmp_path / "pairs").write_bytes(text.encode())
    return read_pairs(tmp_path / "pairs", **options)


def simple(rows):
    return [(*("".join(names[:1]) for names in row.names), row.label) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        "protein_a\tprotein_b\tlabel\nAT1G01010\tAT2G02020\t1\nAT3G03030\tAT1G01010\t0\n",
        "AT1G01010\tAT2G02020\t1\nAT3G03030\tAT1G01010\t0",
        "AT1G01010 AT2G02020  1\nAT3G03030 AT1G01010 -1\n",
        '\ufeff"Gene 1","Gene 2","Label"\r\n"AT1G01010"," AT2G02020",TRUE\r\n,,\r\n'
        "AT3G03030,AT1G01010,false\r\n",
        "Our screen;;;\n# of May\nLabel;Note;Prey;Bait\n1,0;a, b;AT2G02020;AT1G01010\n"
        "0,0;;AT1G01010;AT3G03030\n",
        "AT1G01010;AT2G02020;1,000\nAT3G03030;AT1G01010;0,00E+00\n",
        "Table S1\n\nAT1G01010\tAT2G02020\tyes\nAT3G03030\tAT1G01010\tno\n",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    assert simple(read(tmp_path, text)) == CLEAN


def test_a_workbook_reads_like_a_clean_table(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("Supplementary table",), (), ("Protein A", "Protein B", "Label"), *CLEAN]:
        workbook.active.append(row)
    workbook.save(tmp_path / "pairs.xlsx")
    assert simple(read_pairs(tmp_path / "pairs.xlsx")) == CLEAN


def test_proteins_named_like_headings_are_not_lost(tmp_path):
    assert simple(read(tmp_path, "P1\tP2\nP2\tP3\n")) == [("P1", "P2", 1), ("P2", "P3", 1)]
    assert simple(read(tmp_path, "p1\tp2\nQ2\tQ3\n")) == [("Q2", "Q3", 1)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("X1\tX2\t1\nX2\tX3\t0.93\n", "line 2 has the label '0.93'"),
        ("protein_a,protein_b,binds\nX1,X2,1\nX2,X3,0\n", "column 3 looks like labels"),
        ("X1\nX2\n", "needs two columns"),
        ("protein_a,protein_b\n", "found no pairs"),
        ("<html>Busy</html>", "HTML"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        read(tmp_path, text)


def test_pairs_to_score_may_have_any_other_columns(tmp_path):
    assert len(read(tmp_path, "X1\tX2\t0.93\nX3\t\t?\n", labelled=False)) == 2


def test_string_links_are_cut_at_a_score(tmp_path, caplog):
    text = "protein1 protein2 combined_score\n3702.A1 3702.B1 900\n3702.A1 3702.C1 150\n"
    assert simple(read(tmp_path, text, min_score=700)) == [("3702.A1", "3702.B1", 1)]
    assert "left out 1 of 2" in caplog.text


def test_biogrid_offers_every_name_and_marks_genetic_rows(tmp_path):
    kinds = ["Systematic Name", "Official Symbol", "SWISS-PROT Accessions"]
    headings = [f"{kind} Interactor {end}" for kind in kinds for end in "AB"]
    rows = [
        ["#BioGRID Interaction ID", *headings, "Experimental System Type", "Qualifications"],
        ["7", "AT1G01010", "AT2G02020", "NAC1", "ARF2", "Q0WV96|Q9MAN1", "-", "physical", '5" gel'],
        ["8", "AT1G01010", "AT3G03030", "NAC1", "-", "-", "-", "genetic", "-"],
    ]
    first, second = read(tmp_path, "\n".join(map("\t".join, rows)))
    assert first.names == (("Q0WV96", "Q9MAN1", "AT1G01010", "NAC1"), ("AT2G02020", "ARF2"))
    assert (first.problem, second.problem) == ("", NOT_PHYSICAL)


@pytest.mark.parametrize("heading", ["", "#ID(s) interactor A\tID(s) interactor B\n"])
def test_mitab_gives_names_types_and_negatives(tmp_path, heading):
    def line(kind, negative):
        cells = ["-"] * 42
        cells[:3] = "uniprotkb:Q0WV96-2", "intact:EBI-1", "intact:EBI-2|ensembl:AT1G01010.1"
        cells[5] = 'psi-mi:arf_arath(display_long)|uniprotkb:At2g02020(locus name)|uniprotkb:"a:b"'
        cells[11], cells[35] = kind, negative
        return "\t".join(cells) + "\n"

    physical = 'psi-mi:"MI:0915"(physical association)'
    genetic = 'psi-mi:"MI:2370"(synthetic lethality (sensu biogrid))'
    text = heading + line(physical, "false") + line(physical, "true") + line(genetic, "-")
    rows = read(tmp_path, text)
    assert rows[0].names == (("Q0WV96-2", "Q0WV96", "AT1G01010.1"), ("At2g02020", "a:b"))
    assert [(row.label, row.problem) for row in rows] == [(1, ""), (0, ""), (1, NOT_PHYSICAL)]


def find_gene(name):
    return {"NAC": "AT1G01010", "ARF": "AT2G02020", "SCR": "AT3G03030"}.get(
        name, name if name.startswith("AT") else ""
    )


@pytest.mark.parametrize(
    "text",
    [
        "AT1G01010\tpp\tAT2G02020\nAT3G03030\tpp\tAT1G01010\n",
        "AT1G01010 pp AT2G02020\nAT3G03030 pp AT1G01010\n",
        "AT1G01010\tinteracts with\tAT2G02020\nAT3G03030\tinteracts with\tAT1G01010\n",
        "fromNode\ttoNode\tweight\nAT1G01010\tAT2G02020\t0.3\nAT3G03030\tAT1G01010\t0.2\n",
        '"protein_a"\t"protein_b"\n"1"\t"AT1G01010"\t"AT2G02020"\n"2"\t"AT3G03030"\t"AT1G01010"\n',
        '"V1" "V2"\n"1" "AT1G01010" "AT2G02020"\n"2" "AT3G03030" "AT1G01010"\n',
        ",kinase,substrate\n0,AT1G01010,AT2G02020\n1,AT3G03030,AT1G01010\n",
        "1\tAT1G01010\tAT2G02020\n2\tAT3G03030\tAT1G01010\n",
        "Koeder;Beute;Wert\nAT1G01010;AT2G02020;0,3\nAT3G03030;AT1G01010;0,9\n",
    ],
)
@pytest.mark.parametrize("options", [{}, {"find_gene": find_gene}])
def test_networks_as_tools_write_them(tmp_path, text, options):
    assert simple(read(tmp_path, text, **options)) == [(*pair[:2], 1) for pair in CLEAN]


def test_the_columns_of_known_genes_are_the_pair(tmp_path):
    text = "bait\tprey\tone\tabout\tother\nx\ty\tAT1G01010\tNAC\tARF\nx\tz\tAT3G03030\tSCR\tNAC\n"
    first, _ = read(tmp_path, text, find_gene=find_gene)
    assert first.names == (("AT1G01010", "NAC"), ("ARF",))
    with pytest.raises(UserError, match="columns 2, 3, 4 all hold genes"):
        read(tmp_path, "1,NAC,ARF,SCR\n2,ARF,SCR,NAC\n", find_gene=find_gene)


def test_a_baits_repeated_symbol_is_not_a_kind_of_interaction(tmp_path):
    text = "AT1G01010\tBAIT\tAT2G02020\tXY1\nAT1G01010\tBAIT\tAT3G03030\tXY2\n"
    rows = read(tmp_path, text, labelled=False, find_gene=find_gene)
    assert [row.names[1] for row in rows] == [("AT2G02020",), ("AT3G03030",)]


def test_a_sif_line_may_have_several_targets_or_none_or_be_about_dna(tmp_path):
    rows = read(tmp_path, "A10 pp B10 C10\nD10\nB10 pd C10\n")
    assert simple(rows) == [("A10", "B10", 1), ("A10", "C10", 1), ("D10", "", 1), ("B10", "C10", 1)]
    assert [row.problem for row in rows] == ["", "", "", NOT_PROTEINS]


@pytest.mark.parametrize("delimiter", "\t,")
def test_strings_web_export_gives_ids_and_symbols_and_is_cut_at_a_score(tmp_path, delimiter):
    text = (
        "#node1 node2 node1_string_id node2_string_id homology combined_score\n"
        "NAC ARF 3702.A1 3702.B1 1 0.7\nNAC SCR 3702.A1 3702.C1 0 0.45\n"
    )
    strong, weak = read(tmp_path, text.replace(" ", delimiter), min_score=700)
    assert strong.names == (("3702.A1", "NAC"), ("3702.B1", "ARF"))
    assert (strong.problem, weak.problem) == ("", LOW_SCORE)


def test_biogrids_rows_about_rna_are_not_pairs_of_proteins(tmp_path):
    systems = ["Two-hybrid", "Affinity Capture-RNA", "Protein-RNA"]
    text = "#BioGRID Interaction ID\tOfficial Symbol Interactor A\tExperimental System\n"
    rows = read(tmp_path, text + "".join(f"7\tNAC\t{system}\n" for system in systems))
    assert [row.problem for row in rows] == ["", NOT_PROTEINS, NOT_PROTEINS]


@pytest.mark.parametrize(
    ("method", "molecule", "problem"),
    [
        ('"MI:0018"(two hybrid)', 'psi-mi:"MI:0326"(protein)', ""),
        ('"MI:0018"(two hybrid)', 'psi-mi:"MI:0327"(peptide)', ""),
        ('"MI:0096"(pull down)', 'psi-mi:"MI:0250"(gene)', NOT_PROTEINS),
        ('"MI:0096"(pull down)', 'psi-mi:"MI:0320"(ribonucleic acid)', NOT_PROTEINS),
        ('"MI:0432"(one hybrid)', "-", NOT_PROTEINS),
    ],
)
def test_mitabs_rows_about_other_molecules_are_marked(tmp_path, method, molecule, problem):
    cells = ["uniprotkb:Q0WV96", "ensembl:AT1G01010", *["-"] * 40]
    cells[6], cells[21] = f"psi-mi:{method}", molecule
    assert read(tmp_path, "\t".join(cells))[0].problem == problem


def test_quotes_and_a_split_typed_by_hand(tmp_path):
    (path := tmp_path / "pairs.tsv").write_text("protein_a\tprotein_b\tsplit\n'A1'\t'B1'\tTrain.\n")
    assert [(row.names, row.split) for row in read_pairs(path)] == [((("A1",), ("B1",)), "train")]
