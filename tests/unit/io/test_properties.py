"""Seeded property tests of the parsers and of the store's keys."""

import csv
import gzip
import io

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rhizoflow.errors import UserError
from rhizoflow.expression.table import read_expression
from rhizoflow.genes.lists import read_ids, read_shortlist
from rhizoflow.interactions.files.pairs import read_pairs
from rhizoflow.io.fasta import read_fasta
from rhizoflow.io.sequences import AMINO_ACIDS, pair_key, proteins_in, sequence_key
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.io.tables.results import read_results, write_table

quick = settings(derandomize=True, max_examples=40, deadline=None, database=None)
genes = st.integers(1, 99_999).map("AT1G{:05}".format)
sequences = st.text(AMINO_ACIDS, min_size=1, max_size=80).map("M{}".format)
values = st.one_of(st.integers(), st.floats(allow_nan=False), st.text(max_size=3), st.none())
recipe_settings = st.dictionaries(st.text(max_size=3), values | st.lists(values, max_size=2))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "it's a filé"


def save(path, data, text):
    text = data.draw(st.sampled_from(["", "\ufeff"])) + text
    content = text.replace("\n", data.draw(st.sampled_from(["\n", "\r\n", "\r"]))).encode()
    path.write_bytes(gzip.compress(content) if data.draw(st.booleans()) else content)
    return path


def save_table(path, data, heading, rows):
    width = len(heading)
    above = st.lists(st.sampled_from([["# made in May"], [], [""] * width]), max_size=2)
    padding = data.draw(st.sampled_from(["{}", " {} "]))
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=data.draw(st.sampled_from("\t,;")),
        quoting=data.draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        lineterminator="\n",
    )
    writer.writerows(data.draw(st.sampled_from([[], [["Table of our results"]]])))
    for row in [list(map(data.draw(st.sampled_from([str, str.upper])), heading)), *rows]:
        writer.writerows([*data.draw(above), list(map(padding.format, row))])
    return save(path, data, text.getvalue())


@quick
@given(st.dictionaries(st.text("aZ1|/é=.", min_size=1), sequences, min_size=1), st.data())
def test_fasta_records_survive_any_layout(path, records, data):
    width, lines = data.draw(st.integers(1, 90)), []
    for name, sequence in records.items():
        lines += [f">{name} a protéin", *data.draw(st.sampled_from([[], [""]]))]
        lines += [sequence[at : at + width] for at in range(0, len(sequence), width)]
    read = read_fasta(save(path, data, "\n".join(lines)))
    assert [(record.id, record.sequence) for record in read] == list(records.items())


@quick
@given(st.lists(genes, min_size=1, max_size=8), st.data())
def test_a_gene_list_survives_any_layout(path, names, data):
    rows = list(enumerate(names))
    assert read_ids(save_table(path, data, ["number", "gene"], rows)) == names


@quick
@given(st.lists(st.tuples(genes, genes, st.integers(0, 1)), min_size=1, max_size=8), st.data())
def test_a_pair_table_survives_any_layout(path, pairs, data):
    rows = read_pairs(save_table(path, data, ["protein_a", "protein_b", "label"], pairs))
    assert [(row.names[0][0], row.names[1][0], row.label) for row in rows] == pairs


@quick
@given(st.dictionaries(genes, st.integers(0, 10**8), min_size=1, max_size=8), st.data())
def test_expression_survives_any_layout_and_number_format(path, levels, data):
    style = data.draw(st.sampled_from(["{:.2f}", "{:,.2f}", "{:.9E}"]))
    marks = str.maketrans(",.", data.draw(st.sampled_from([",.", ".,", "\xa0,", "'."])))
    rows = [(gene, 0, style.format(level / 100).translate(marks)) for gene, level in levels.items()]
    table = read_expression(save_table(path, data, ["gene", "leaf TPM", "root TPM"], rows))
    assert dict(zip(table.genes, table.values[:, 1], strict=True)) == {
        gene: level / 100 for gene, level in levels.items()
    }


PIECES = [*"\t,;\"'#>*\n\n ", "gene", "id", "rank", "call", "label", "AT1G01010", "MKV", "1", "0,5"]


@pytest.mark.parametrize(
    "read",
    [
        lambda p: list(read_fasta(p)),
        read_ids,
        read_pairs,
        read_expression,
        lambda p: read_shortlist(p, None),
    ],
)
@settings(quick, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_read_or_refused_by_name(path, read, text):
    path.write_text(text)
    try:
        outcome = read(path)
    except UserError as error:
        outcome = str(error).startswith(f"{path}: ")
    assert outcome


@quick
@given(st.lists(st.text("=+-@'\"aN0 é\t", min_size=1), min_size=1))
def test_written_text_is_no_formula_and_reads_back_the_same(path, names):
    write_table(path, pd.DataFrame({"id": names, "value": 1}))
    with path.open(encoding="utf-8") as file:
        assert not any(cell[0] in "=+-@\t" for cell, _ in csv.reader(file, delimiter="\t"))
    assert read_results(path)["id"].tolist() == names


@quick
@given(recipe_settings, recipe_settings)
def test_a_recipes_name_follows_its_settings_and_not_their_order(one, other):
    name = Recipe("fits", one).name
    assert name == Recipe("fits", dict(reversed(one.items())), "another label").name
    assert one == other or name != Recipe("fits", other).name


@quick
@given(sequences, sequences)
def test_keys_tell_sequences_apart_and_a_pair_has_no_order(one, other):
    keys = sequence_key(one), sequence_key(other)
    assert (keys[0] == keys[1]) == (one == other)
    assert pair_key(*keys) == pair_key(*reversed(keys))
    assert proteins_in(pair_key(*keys)) == sorted(keys)
