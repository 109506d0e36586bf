"""The commands. Each imports its library only when it runs, so that --help is instant."""

import logging
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option
from typer.core import TyperGroup

from rhizoflow import __version__
from rhizoflow.errors import UserError, exit_on_mistake
from rhizoflow.hardware import collect_garbage_rarely
from rhizoflow.progress import messages_to


class _Commands(TyperGroup):
    """In each of them, a user's mistake is one line and exit code 2."""

    invoke = exit_on_mistake()(TyperGroup.invoke)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Preset = StrEnum("Preset", ["custom", "example", "rgpdb", "paper", "ppi", "atlas"])
Precision = StrEnum("Precision", ["auto", "float32", "bfloat16"])

TableName = Annotated[
    Path,
    Option("--output", "-o", help="The table to write: TSV, .csv, .xlsx, .gz, or - for stdout."),
]
ModelFolder = Annotated[Path | None, Option(help="A model folder, in place of the shipped one.")]
Threads = Annotated[int | None, Option(min=1, help="By default all cores, up to 8.")]
Arithmetic = Annotated[
    Precision, Option(help="auto follows the hardware and the model's training.")
]
AnnotationFile = Annotated[
    Path | None,
    Option(help="GFF3, GTF or BED: which proteins are one gene, its place and its name."),
]
NameTables = Annotated[
    list[Path] | None, Option(help="A table of genes with symbols or descriptions. Repeatable.")
]
LanguageModels = Annotated[
    list[Path] | None, Option(exists=True, help="A folder with the language model's weights.")
]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rhizoflow {__version__}")
        raise typer.Exit


def _folder_option(kind: str) -> object:
    return Option(exists=True, file_okay=False, help=f"For a model trained on imported {kind}.")


@app.callback()
def main(
    context: typer.Context,
    _: Annotated[
        bool, Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find root-associated plant proteins and their partners from sequence alone."""
    context.with_resource(messages_to(logging.StreamHandler()))
    collect_garbage_rarely()


@app.command()
def predict(
    context: typer.Context,
    proteins: Annotated[Path, Argument(help="Protein FASTA, plain or gzipped.")],
    output: TableName,
    genes: Annotated[Path | None, Option(help="Score only the genes of this list.")] = None,
    region: Annotated[
        list[str] | None,
        Option(
            help="Score only the genes in Chr1:100-900, around a single position, or in the "
            "regions of a table or BED file. Repeatable."
        ),
    ] = None,
    gwas: Annotated[
        Path | None,
        Option(help="A GWAS's table of markers, or a list of hits. Significant ones become loci."),
    ] = None,
    p_value: Annotated[
        float | None,
        Option(help="The threshold for --gwas. By default 0.05 over the number of markers."),
    ] = None,
    window: Annotated[
        str | None,
        Option(metavar="BASES", help="On each side of a marker or position. By default 100kb."),
    ] = None,
    variants: Annotated[
        Path | None, Option(help="A VCF that SnpEff, VEP or bcftools csq has annotated.")
    ] = None,
    gff: AnnotationFile = None,
    names: NameTables = None,
    expression: Annotated[Path | None, Option(help="Your own table of genes by tissues.")] = None,
    samples: Annotated[
        Path | None, Option(help="A sheet that says which column of --expression is which tissue.")
    ] = None,
    partners: Annotated[
        int, Option(min=0, max=100, help="Find this many partners for each of the best genes.")
    ] = 0,
    model: ModelFolder = None,
    report: Annotated[Path | None, Option(help="Also write this HTML page.")] = None,
    threads: Threads = None,
    precision: Arithmetic = Precision.auto,
    language_model: LanguageModels = None,
    database: Annotated[str | None, Option(help="Where a PSSM model's database is now.")] = None,
    import_pssm: Annotated[Path | None, _folder_option("PSSMs")] = None,
    import_embedding: Annotated[Path | None, _folder_option("embeddings")] = None,
    import_contacts: Annotated[Path | None, _folder_option("contact maps")] = None,
) -> None:
    """Rank genes for function and for specific expression in roots, locus by locus."""
    from rhizoflow.cli.predict import write_prediction

    write_prediction(context.params, output, report)


@app.command()
def predict_pairs(
    context: typer.Context,
    proteins: Annotated[Path, Option(help="FASTA with the pairs' proteins, or the proteome.")],
    output: TableName,
    pairs: Annotated[Path | None, Argument(help="A table of pairs to score.")] = None,
    shortlist: Annotated[
        Path | None, Option(help="In place of pairs: predict's table, or a list of IDs.")
    ] = None,
    candidates: Annotated[
        int | None, Option(min=1, help="Take this many of the shortlist's best, not its calls.")
    ] = None,
    top: Annotated[int, Option(min=1, help="Partners to keep for each candidate.")] = 20,
    gff: AnnotationFile = None,
    names: NameTables = None,
    model: ModelFolder = None,
    store: Annotated[
        Path | None, Option(help="Keep a pair-kernel model's embeddings here, for later runs.")
    ] = None,
    threads: Threads = None,
    precision: Arithmetic = Precision.auto,
    language_model: LanguageModels = None,
) -> None:
    """Score pairs, or rank a shortlist's partners in a proteome."""
    if (pairs is None) == (shortlist is None):
        raise UserError("Give either a table of pairs or --shortlist.")
    from rhizoflow.cli.predict import write_pairs

    write_pairs(context.params, output, store)


@app.command()
def example(folder: Annotated[Path, Argument(help="Where to put it.")] = Path()) -> None:
    """Write example.fasta.gz: well-known Arabidopsis proteins to try predict on."""
    from rhizoflow.cli.example import write_example

    write_example(folder)


@app.command()
def init(
    folder: Path,
    preset: Annotated[Preset, Option(help="The config to start from.")] = Preset.custom,
) -> None:
    """Make a project folder with a commented config.yaml."""
    from rhizoflow.cli.projects import create_project

    create_project(folder, preset.value)


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    options_metavar="[TARGET...] [SNAKEMAKE OPTIONS]",
)
def run(context: typer.Context) -> None:
    """Run the project in this folder.

    Targets: all (the default), dataset, predict.

    Hypergraph-Root: paper, or one part: table3 to table7, figure2 to figure5, search,
    authors_code.

    Interactions: ppi-papers, or one part: dst-rof, dst-dimensions, dst-descriptors,
    dst-classifiers, dht-svd-dnn, dht-classifiers, dht-descriptors.

    It shows a line for each stage. For all of Snakemake's lines, see logs/run.log or add
    --full-output.

    With -n it only prints a plan: the downloads, time, memory and disk.

    Other options go to Snakemake, such as --cores 8 or --profile slurm.
    """
    from rhizoflow.cli.projects import require_workflow

    require_workflow("run")
    from rhizoflow.cli.launch import run_workflow

    raise SystemExit(run_workflow(context.args))


@app.command()
def fetch(
    uniprot_api: Annotated[
        str | None, Option(metavar="URL", help="UniProt's REST service, for the genes' names.")
    ] = None,
) -> None:
    """Download now all that a later offline run or prediction needs, and UniProt's gene names."""
    from rhizoflow.cli.upkeep import fetch_all

    fetch_all(uniprot_api)


@app.command()
def store(
    path: Annotated[Path | None, Option(help="The store, if not this project's.")] = None,
    remove: Annotated[str | None, Option(help="Delete the recipe folder of this name.")] = None,
) -> None:
    """List the store's recipe folders with their sizes, or remove one."""
    from rhizoflow.cli.upkeep import manage_store

    manage_store(path, remove)
