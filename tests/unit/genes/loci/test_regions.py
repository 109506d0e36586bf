"""Regions and positions, typed or in any kind of table."""

import gzip

import openpyxl
import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.loci.region_tables import read_regions
from rhizoflow.genes.loci.regions import Region, length_text, parse_window

PLACES = [("3", 5_100_000, 5_350_000), ("7", 18_200_000, 18_950_000)]
NAMES = ["qRL3", "qRL7"]


def read(tmp_path, text, name="qtl.txt"):
    (tmp_path / name).write_text(text)
    return read_regions([str(tmp_path / name)], window=1000)


def places_of(intervals):
    return [(name.removeprefix("Chr"), start, end) for _, (name, start, end), *_ in intervals]


@pytest.mark.parametrize(
    "text",
    [
        "Chr1:24,680,000-24,900,000",
        " Chr1 : 24680000 \u2013 24900000 ",
        "Chr1:24680000..24900000 (220 Kb)",
        "Chr1:24680000-24900000:-1",
        "Chr1\t24680000\t24900000",
        "Chr1:24.680.000-24.900.000",
        "Chr1:24\xa0680\xa0000-24\xa0900\xa0000",
        "Chr1:24.68-24.9 Mb",
        "Chr1:24680k-24.9M",
    ],
)
def test_a_region_as_people_paste_it(text):
    (interval,) = read_regions([text], window=5)
    assert interval[:3] == ("Chr1:24,680,000-24,900,000", ("Chr1", 24_680_000, 24_900_000), None)


@pytest.mark.parametrize(
    "text", ["1:24680000", "1:24,680,000", "1:24 680 000", "1 24680000", "1:24.68Mb", "S1_24680000"]
)
def test_a_single_position_gets_the_window(text):
    (interval,) = read_regions([text], window=1000)
    assert interval.region == Region("1", 24_679_000, 24_681_000)
    assert interval.lead.position == 24_680_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Chr1:9-1", "ends before"),
        ("Chr1:24.6-24.9", "unit"),
        ("Chr1:45-60 cM", "centimorgans"),
        ("qtl.bed", "nor a file"),
    ],
)
def test_an_unclear_region_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read_regions([text], window=1)


def test_a_window_is_a_number_of_bases():
    assert list(map(parse_window, ["100kb", "0.1 Mb", "100,000", "1e5", "100K"])) == [100_000] * 5
    assert list(map(length_text, [0, 6682, 999_900])) == ["0 bp", "6.68 kb", "1 Mb"]
    for text, cause in [("5cM", "Centimorgans"), ("-5kb", "100kb"), ("0.5", "100kb")]:
        with pytest.raises(UserError, match=cause):
            parse_window(text)


@pytest.mark.parametrize(
    "text",
    [
        "QTL,Chr,Start,End\nqRL3,3,5100000,5350000\nqRL7,7,18200000,18950000\n",
        "QTL\n\nend\tstart\tchrom\tname\n5350000\t5100000\t3\tqRL3\n18950000\t18200000\t7\tqRL7",
        "QTL;Chr.;Start (Mb);End (Mb);LOD\nqRL3;3;5,1;5,35;4,2\nqRL7;7;18,2;18,95;3,1\n",
        "qtl,chr,left_kb,right_kb\nqRL3,3.0,5100,5350\nqRL7,7.0,18200,18950\n",
        'QTL,Chr,From,To\nqRL3,3,"5,100,000","5,350,000"\nqRL7,7,"18,200,000","18,950,000"\n',
        "QTL\tChr\tStart (cM)\tEnd (cM)\tStart (bp)\tEnd (bp)\n"
        "qRL3\t3\t20.5\t22\t5100000\t5350000\nqRL7\t7\t60\t64\t18200000\t18950000\n",
        "QTL\tChr\tInterval (Mb)\nqRL3\t3\t5.1\u20135.35\nqRL7\t7\t18.2-18.95\n",
        "QTL,Region,P\nqRL3,Chr3:5,100,000-5,350,000,0.01\nqRL7,Chr7:18,200,000-18,950,000,0.02\n",
        "Chr3:5100000-5350000\tqRL3\nChr7:18200000-18950000\tqRL7\n",
        "qRL3 Chr3:5,100,000-5,350,000\nqRL7 Chr7:18,200,000-18,950,000\n",
        "3\t5099999\t5350000\tqRL3\t0\t+\n7\t18199999\t18950000\tqRL7\t0\t-\n",
        "#chrom\tchromStart\tchromEnd\tname\n3\t5099999\t5350000\tqRL3\n7\t18199999\t18950000\tqRL7",
        "QTL   Chr  Start (kb)  End (kb)  N\nqRL3  3    5100  5350  9\nqRL7  7  18200  18950  9\n",
        "QTL,Region\nqRL3,Chr3:5100000-5350000\nqRL7,Chr7:18200000-18950000\n",
        "QTL,Chr,Start,End (Mb)\nqRL3,3,5.1,5.35\nqRL7,7,18.2,18.95\n",
        # An interval is read, and not the peak or the first marker beside it.
        "QTL,Chr,Peak (Mb),CI (Mb),P\nqRL3,3,5.2,5.1-5.35,1e-9\nqRL7,7,18.5,18.2-18.95,1e-8\n",
        "QTL,Peak,Interval\nqRL3,3:5200000,3:5100000-5350000\nqRL7,7:18500000,7:18200000-18950000",
        "QTL,Chr,Position (cM),Left marker,Right marker\n"
        "qRL3,3,21.5,S3_5100000,S3_5350000\nqRL7,7,62,S7_18950000,S7_18200000\n",
        "QTL,Flanking markers\nqRL3,S3_5100000-S3_5350000\nqRL7,S7_18200000 - S7_18950000\n",
        '"","lodindex","lodcolumn","chr","pos","lod","ci_lo","ci_hi"\n'
        '"1",1,"qRL3","3",5200000,5,5100000,5350000\n"2",2,"qRL7","7",18500000,4,18200000,18950000',
        "chr\tstart\tend\nqRL3\t3\t5.1e+06\t5350000\nqRL7\t7\t18200000\t18950000\n",
    ],
)
def test_a_table_of_regions_keeps_its_names(tmp_path, text):
    intervals = read(tmp_path, text)
    assert places_of(intervals) == PLACES
    assert [interval.name for interval in intervals] == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "chr\tstart\tend\n1\t3\t5100000\t5350000\n2\t7\t18200000\t18950000\n",
        '"chr" "start" "end"\n"1" 3 5100000 5350000\n"2" 7 18200000 18950000\n',
        '"","chr","start","end"\n"1",3,5100000,5350000\n"2",7,18200000,18950000\n',
        "chr\tstart\tend\n3\t5100000\t5350000\t*\n7\t18200000\t18950000\t*\n",
        " CHR      BP1      BP2   KB SNPS\n   3  5100000  5350000  250 a|b\n"
        "   7 18200000 18950000  750 c|d\n",
        "regions\nChr3:5,100,000 - 5,350,000\nChr7:18.2-18.95 Mb\n",
    ],
)
def test_row_numbers_and_remarks_are_neither_chromosomes_nor_names(tmp_path, text):
    intervals = read(tmp_path, text)
    assert places_of(intervals) == PLACES
    assert intervals[0].name == "Chr3:5,100,000-5,350,000"


def test_a_workbook_and_a_compressed_bed_file(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on the cross"])
    sheet = workbook.create_sheet()
    for row in [("Chromosome", "Start", "End"), *PLACES]:
        sheet.append(row)
    workbook.save(tmp_path / "qtl.xlsx")
    bed = b"track name=qtl\n3 5099999 5350000\n7 18199999 18950000\n"
    (tmp_path / "qtl.bed.gz").write_bytes(gzip.compress(bed))
    for name in ("qtl.xlsx", "qtl.bed.gz"):
        assert places_of(read_regions([tmp_path / name], window=1)) == PLACES


def test_a_table_of_positions_and_names_that_repeat(tmp_path):
    intervals = read(tmp_path, "trait,chr,pos\nangle,3,5000\nangle,7,500\nmass,7,500\n")
    assert [interval.name for interval in intervals] == [
        "angle (Chr3:4,000-6,000)",
        "angle (Chr7:1-1,500)",
        "mass",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\t3\t5100000\t5350000\n2\t7\t18200000\t18950000\n", "Head its columns"),
        ("V1\tV2\tV3\n1\t3\t5100000\t5350000\n", "Head its columns"),
        ("QTL,LG,Start cM,End cM\nq1,3,20,25\n", "Start cM is in centimorgans"),
        ("QTL,Chr,Start,End\nq1,3,20.5,25.1\n", "line 2 .* Centimorgans"),
        ("QTL,Chr,Start,End\nq1,3,5100000,5350000\nq2,7,NA,NA\n", "line 3 has the position 'NA'"),
        ("QTL,Chr,Start,End\nq1,3,5100000,5350000\nq2,,7000,9000\n", "line 3 has no chromosome"),
        ("chr,start,end\n3,5350000,5100000\n", "ends before"),
        ("chr;start;end\n3;200.000;1.950.000\n", "'200.000', which may be bases or megabases"),
        ("chr,start,end\n", "no region"),
        ("QTL name Chr Start End\nq1 3 5100 5350\nq2 7 1820 1895\n", "5 headings for 4 columns"),
        ("QTL,Chr,Peak,Min,Max\nq1,3,5200000,5100000,5350000\n", r"positions \(5100000, 5350000"),
        (
            "Chr,Peak,Min,Max\n3,5000,5000,6000\n4,5500,5000,6000\n5,5500,5000,6000",
            "line 3 has other",
        ),
        ("QTL,Chr,Position,\nq1,3,5100000,5350000\n", r"other positions \(5350000"),
        ("q1\tS3_5100000\tS3_5350000\n", r"other positions \(S3_5350000"),
        ("QTL,Left marker,Right marker\nq1,S3_5100000,S4_5350000\n", "of one chromosome"),
        ("SNP,Chr,Pos,P.value\nm1,3,5100000,1e-9\n", "Give it as --gwas"),
    ],
)
def test_a_table_that_is_unclear_is_refused_for_its_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, text)
